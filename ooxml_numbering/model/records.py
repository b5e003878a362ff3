"""Reports as plain values, in the shape that ``data/report.schema.json`` describes."""

from __future__ import annotations

import json
import re
from typing import TYPE_CHECKING, Any

from ooxml_numbering.model.findings import Finding

if TYPE_CHECKING:
    from ooxml_numbering.model.report import Report

SCHEMA_VERSION = 1
_FINDING_KEYS = (
    "type severity location part paragraph_index scope label expected message cause advice excerpt span related "
    "fragment id page"
).split()
_RELATED_KEYS = "part paragraph_index location message same_fault page".split()

# JSON allows these raw, but a terminal obeys some, others end a line, and surrogates cannot be written as UTF-8.
_ESCAPED = re.compile("[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def to_json(value: object, *, indent: int | None = None) -> str:
    """JSON in which other scripts stay readable."""
    text = json.dumps(value, ensure_ascii=False, indent=indent)
    return _ESCAPED.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def finding_record(finding: Finding) -> dict[str, Any]:
    record = {name: getattr(finding, name) for name in _FINDING_KEYS}
    related = [{name: getattr(each, name) for name in _RELATED_KEYS} for each in finding.related]
    return record | {"span": finding.span and list(finding.span), "related": related}


def file_record(report: Report) -> dict[str, Any]:
    return {
        "path": report.path,
        "status": report.status,
        "error": report.error,
        "notes": list(report.notes),
        "findings": [finding_record(finding) for finding in report.findings],
        "unread_pages": list(report.unread_pages),
    }
