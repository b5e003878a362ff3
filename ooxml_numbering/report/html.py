"""One self-contained page: totals, files ranked by their findings, and each finding amid its neighbours."""

from __future__ import annotations

import base64
import hashlib
import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, TextIO

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ooxml_numbering import __version__
from ooxml_numbering.model.findings import SEVERITIES, ContextLine, Finding, Severity
from ooxml_numbering.model.report import Report
from ooxml_numbering.report.plain_text import counted, one_line
from ooxml_numbering.report.text import describe_related, expected_if_unsaid, position, sentence
from ooxml_numbering.report.writer import SPOOL_BYTES, Summary, Writer, describe_counts

TEMPLATES = Path(__file__).parent / "templates"
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


class _File(NamedTuple):
    """A file with something to show, whose section waits in the spool."""

    number: int
    path: str
    unreadable: bool
    counts: tuple[int, ...]
    """Its findings of each severity, from the gravest down."""
    offset: int
    size: int


class HtmlWriter(Writer):
    """The page opens with the totals and a ranking, so nothing is written until the scan ends."""

    def __init__(self, stream: TextIO) -> None:
        super().__init__(stream)
        self._environment = Environment(
            loader=FileSystemLoader(TEMPLATES),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            finalize=lambda value: value if isinstance(value, Markup) else one_line(str(value)),
        )
        self._environment.globals.update(
            counted=counted,
            describe_related=describe_related,
            direction=direction,
            lines_of=_lines_of,
            position=position,
            sentence=sentence,
            expected_if_unsaid=expected_if_unsaid,
        )
        self._section = self._environment.get_template("file.html")
        self._spool = tempfile.SpooledTemporaryFile(SPOOL_BYTES)  # noqa: SIM115
        self._files: list[_File] = []
        self._sound: list[str] = []
        self._types: Counter[str] = Counter()

    def add(self, report: Report) -> None:
        path = report.path or "(document)"
        if not (report.findings or report.error or report.notes):
            self._sound.append(path)
            return
        severities: Counter[Severity] = Counter(finding.severity for finding in report.findings)
        self._types.update(finding.type for finding in report.findings)
        number, offset = len(self._files), self._spool.tell()
        section = self._section.render(report=report, path=path, number=number, totals=describe_counts(severities))
        counts = tuple(severities[severity] for severity in SEVERITIES)
        self._files.append(_File(number, path, bool(report.error), counts, offset, self._spool.write(section.encode())))

    def finish(self, summary: Summary) -> None:
        ranked = sorted(self._files, key=lambda file: (not file.unreadable, [-count for count in file.counts]))
        style, script = ((TEMPLATES / name).read_text(encoding="utf-8") for name in ("page.css", "page.js"))
        pieces = self._environment.get_template("page.html").generate(
            summary=summary,
            severities=SEVERITIES,
            types=sorted(self._types.items(), key=lambda entry: (-entry[1], entry[0])),
            ranked=ranked,
            sections=self._sections(ranked),
            sound=self._sound,
            style=Markup(style),
            script=Markup(script),
            policy=f"default-src 'none'; style-src '{_digest(style)}'; script-src '{_digest(script)}'",
            version=__version__,
        )
        with self._spool:
            self.stream.writelines(pieces)
        self.stream.write("\n")

    def _sections(self, files: list[_File]) -> Iterator[Markup]:
        for file in files:
            self._spool.seek(file.offset)
            yield Markup(self._spool.read(file.size).decode())


def direction(text: str) -> str:
    """The direction of most of a text's letters. The first misleads in a Hebrew clause that opens with a name."""
    right_to_left = len(_RIGHT_TO_LEFT.findall(text))
    return "rtl" if right_to_left and right_to_left * 2 >= sum(map(str.isalpha, text)) else "ltr"


def _lines_of(finding: Finding) -> tuple[ContextLine, ...]:
    """The finding's paragraph amid its neighbours, or alone where they are not known."""
    if finding.context or not finding.excerpt:
        return finding.context
    return (ContextLine(finding.paragraph_index, "", finding.excerpt),)


def _digest(source: str) -> str:
    """How a content security policy names the one style sheet or script that the page may use."""
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
