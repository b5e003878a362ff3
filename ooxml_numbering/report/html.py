"""One self-contained page: totals, files ranked by their findings, and each finding amid its neighbours."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from typing import TextIO

from ooxml_numbering.model.report import Report
from ooxml_numbering.report.headlines import headline
from ooxml_numbering.report.templating import whole_page
from ooxml_numbering.report.triage import IdenticalFiles, group_of, rank
from ooxml_numbering.report.writer import Summary, Writer


class HtmlWriter(Writer):
    """The page opens with the totals and a ranking, so nothing is written until the scan ends."""

    def __init__(self, stream: TextIO) -> None:
        super().__init__(stream)
        self._reports: list[Report] = []
        self._identical = IdenticalFiles()

    def add(self, report: Report) -> None:
        if not self._identical.earlier(report):
            self._reports.append(replace(report, path=report.path or "(document)"))

    def finish(self, summary: Summary) -> None:
        reports, copies = self._reports, self._identical.copies
        ranked = sorted((each for each in reports if group_of(each) not in ("sound", "unreadable")), key=rank)
        passed = [*summary.passed_over, *summary.other_files]
        groups = Counter(map(group_of, reports)) + Counter(copy=sum(map(len, copies.values())), passed=len(passed))
        findings = [finding for each in ranked for finding in each.findings]
        files = {"reports": reports, "ranked": ranked, "copies": copies, "passed": passed}
        totals = {"summary": summary, "groups": groups, "headlines": Counter(map(headline, findings)).most_common()}
        self.stream.writelines(
            whole_page("page.html", "Numbering report", "page.js", **files, **totals, findings=findings)
        )
