"""One self-contained page: totals, files ranked by their findings, and each finding amid its neighbours."""

from __future__ import annotations

import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple, TextIO

from markupsafe import Markup

from ooxml_numbering import __version__
from ooxml_numbering.model.findings import SEVERITIES, Finding, Severity
from ooxml_numbering.model.report import Report
from ooxml_numbering.report.headlines import headline
from ooxml_numbering.report.templating import environment, whole_page
from ooxml_numbering.report.triage import IdenticalFiles, gravest, group_of, rank
from ooxml_numbering.report.writer import SPOOL_BYTES, Summary, Writer, describe_counts


class _File(NamedTuple):
    """A file's line in the lists. The section with its findings waits in the spool."""

    number: int
    path: str
    group: str
    error: str | None
    severities: Counter[Severity]
    gravest: Finding | None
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
        self._identical = IdenticalFiles()
        self._copies: defaultdict[str, list[str | None]] = defaultdict(list)
        self._headlines: Counter[str] = Counter()

    def add(self, report: Report) -> None:
        if original := self._identical.earlier(report):
            self._copies[original].append(report.path)
            return
        path, group = report.path or "(document)", group_of(report)
        severities: Counter[Severity] = Counter(finding.severity for finding in report.findings)
        self._headlines.update(map(headline, report.findings))
        number, offset, size = len(self._files), self._spool.tell(), 0
        if report.findings or (report.notes and not report.error):
            section = self._section.render(report=report, path=path, number=number, totals=describe_counts(severities))
            size = self._spool.write(section.encode())
        file = _File(number, path, group, report.error, severities, gravest(report), rank(report), offset, size)
        self._files.append(file)

    def finish(self, summary: Summary) -> None:
        ranked = sorted((file for file in self._files if file.size), key=lambda file: file.rank)
        groups = Counter(file.group for file in self._files)
        passed = [*summary.passed_over, *summary.other_files]
        groups.update(copy=sum(map(len, self._copies.values())), passed=len(passed))
        found = sum((file.severities for file in ranked), Counter[Severity]())
        pieces = whole_page(
            "page.html",
            "Numbering report",
            "page.js",
            summary=summary,
            groups=groups,
            passed=passed,
            severities=SEVERITIES,
            found=found,
            found_in_words=describe_counts(found),
            headlines=self._headlines.most_common(),
            files=self._files,
            copies=self._copies,
            ranked=ranked,
            sections=self._sections(ranked),
            version=__version__,
        )
        with self._spool:
            self.stream.writelines(pieces)

    def _sections(self, files: list[_File]) -> Iterator[Markup]:
        for file in files:
            self._spool.seek(file.offset)
            yield Markup(self._spool.read(file.size).decode())
