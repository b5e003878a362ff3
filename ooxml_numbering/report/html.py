"""The HTML reports, and the templates that they share with the local page."""

from __future__ import annotations

import base64
import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TextIO

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ooxml_numbering import __version__
from ooxml_numbering.model.findings import SEVERITIES, excerpt
from ooxml_numbering.model.report import Report
from ooxml_numbering.report.headlines import headline, subject
from ooxml_numbering.report.plain_text import counted, one_line
from ooxml_numbering.report.text import describe_related, expected_if_unsaid, position, sentence
from ooxml_numbering.report.triage import IdenticalFiles, gravest_first, group_of, rank
from ooxml_numbering.report.writer import Summary, Writer, describe_findings

TEMPLATES = Path(__file__).parent / "templates"
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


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


@cache
def environment(*more_folders: Path) -> Environment:
    """Whatever a template prints is escaped, and loses its control characters."""
    templates = Environment(
        loader=FileSystemLoader([*more_folders, TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: value if isinstance(value, Markup) else one_line(str(value)),
    )
    wording = (counted, describe_findings, describe_related, excerpt, expected_if_unsaid, headline, position, sentence)
    helpers = (*wording, direction, gravest_first, group_of, subject)
    templates.globals.update({each.__name__: each for each in helpers}, SEVERITIES=SEVERITIES, version=__version__)
    return templates


def whole_page(template: str, title: str, script: str = "", **values: object) -> Iterator[str]:
    """A page that needs no other file, in pieces. The template gives its body, and ``script`` names its one script."""
    style, code = (name and (TEMPLATES / name).read_text(encoding="utf-8") for name in ("page.css", script))
    policy = f"default-src 'none'; style-src '{_policy_digest(style)}'; script-src '{_policy_digest(code)}'"
    frame = environment().get_template("frame.html")
    return frame.generate(values, body=template, title=title, policy=policy, style=Markup(style), script=Markup(code))


def direction(text: str) -> str:
    """The direction of most of a text's letters. The first misleads in a Hebrew clause that opens with a name."""
    right_to_left = 0 if text.isascii() else len(_RIGHT_TO_LEFT.findall(text))
    return "rtl" if right_to_left and right_to_left * 2 >= sum(map(str.isalpha, text)) else "ltr"


def _policy_digest(source: str) -> str:
    """How a content security policy names the one style sheet or script that a page may use."""
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
