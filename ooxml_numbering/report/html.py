"""One self-contained page: totals, files ranked by their findings, and each finding amid its neighbours."""

from __future__ import annotations

import tempfile
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple, TextIO

from markupsafe import Markup

from ooxml_numbering import __version__
from ooxml_numbering.model.findings import SEVERITIES, Severity
from ooxml_numbering.model.report import Report
from ooxml_numbering.report.headlines import rank
from ooxml_numbering.report.templating import TEMPLATES, environment, policy_digest
from ooxml_numbering.report.writer import SPOOL_BYTES, Summary, Writer, describe_counts


class _File(NamedTuple):
    """A file with something to show, whose section waits in the spool."""

    number: int
    path: str
    unreadable: bool
    counts: tuple[int, ...]
    """Its findings of each severity, from the gravest down."""
    rank: tuple[int, ...]
    offset: int
    size: int


class HtmlWriter(Writer):
    """The page opens with the totals and a ranking, so nothing is written until the scan ends."""

    def __init__(self, stream: TextIO, *, in_memory: bool = False) -> None:
        super().__init__(stream)
        self._section = environment().get_template("file.html")
        self._spool = tempfile.SpooledTemporaryFile(0 if in_memory else SPOOL_BYTES)  # noqa: SIM115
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
        size = self._spool.write(section.encode())
        self._files.append(_File(number, path, bool(report.error), counts, rank(report), offset, size))

    def finish(self, summary: Summary) -> None:
        ranked = sorted(self._files, key=lambda file: file.rank)
        style, script = ((TEMPLATES / name).read_text(encoding="utf-8") for name in ("page.css", "page.js"))
        pieces = (
            environment()
            .get_template("page.html")
            .generate(
                summary=summary,
                severities=SEVERITIES,
                types=sorted(self._types.items(), key=lambda entry: (-entry[1], entry[0])),
                ranked=ranked,
                sections=self._sections(ranked),
                sound=self._sound,
                style=Markup(style),
                script=Markup(script),
                policy=f"default-src 'none'; style-src '{policy_digest(style)}'; script-src '{policy_digest(script)}'",
                version=__version__,
            )
        )
        with self._spool:
            self.stream.writelines(pieces)
        self.stream.write("\n")

    def _sections(self, files: list[_File]) -> Iterator[Markup]:
        for file in files:
            self._spool.seek(file.offset)
            yield Markup(self._spool.read(file.size).decode())
