"""Typed references to figures, tables and equations that the document does not have."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.evidence import CAPTION_REFERENCE
from ooxml_numbering.language.letter_case import fold, starts_small
from ooxml_numbering.language.punctuation import marks
from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.model.findings import Finding, with_doubt
from ooxml_numbering.references.typed.resolve import Resolution
from ooxml_numbering.rules.captions.reading import NUMBER, Caption, captions_of, series_of
from ooxml_numbering.rules.places import finding_at

FAR = 10
_NUMBER = re.compile(rf"[(（]?{NUMBER}")
_COMPONENT = re.compile(r"\d+|[^\W\d_]+")
_INTRODUCES = re.compile(rf"\s*[{marks(':')}–—]\s*\w")
_FEWEST_MISSED = 3


class CaptionReference(NamedTuple):
    cited: Resolution
    span: tuple[int, int]
    """That of the whole number in ``cited.paragraph``."""
    key: tuple[str, str]
    """The series, and ``key_of`` the number."""
    captions: list[Caption]
    """Those that have the number."""
    is_sure: bool
    """Whether its words leave no doubt that it means this document."""


Unresolved = dict[tuple[str, str], list[Finding]]
"""By series and ``key_of`` the number."""


def key_of(number: str) -> str:
    """What a number is whatever its separators and its digits' script: 2-1 and 2.1 are one."""
    return ".".join(str(int(each)) if each.isdecimal() else each for each in _COMPONENT.findall(number))


def caption_references(analysis: Analysis) -> list[CaptionReference]:
    """The typed references that are not said to lead to another work, in reading order."""
    captions: dict[tuple[str, str], list[Caption]] = {}
    for caption in analysis.derived(captions_of):
        captions.setdefault((caption.series, key_of(caption.number)), []).append(caption)
    labels = {(each.paragraph, each.span[0]) for same in captions.values() for each in same}
    doubled = {each.paragraph: each.repeated[1] for same in captions.values() for each in same if each.repeated}
    found = []
    for cited in analysis.typed_references.citing("caption", "caption_equation") if captions else ():
        number = _NUMBER.match(cited.paragraph.text, cited.mention.start)
        if number is None or cited.belongs == "elsewhere" or number.end("number") <= doubled.get(cited.paragraph, 0):
            continue
        if (cited.paragraph, number.start("number")) not in labels:
            key = series_of(cited.mention.word, analysis.vocabulary) or "", key_of(number["number"])
            is_sure = _is_sure(analysis, cited, number)
            found.append(CaptionReference(cited, number.span("number"), key, captions.get(key, []), is_sure))
    return found


def unresolved(analysis: Analysis, captions: list[Caption]) -> Unresolved:
    """The references that may mean one of a series of this document, and match none."""
    highest: dict[tuple[str, str], int] = {}
    for caption in captions:
        key = key_of(caption.number)
        highest[caption.series, _shape(key)] = max(_last_value(key), highest.get((caption.series, _shape(key)), 0))
    found = [each for each in analysis.derived(caption_references) if (each.key[0], _shape(each.key[1])) in highest]
    lacking = [each for each in found if not each.captions]
    met = Counter(series for series, _ in {each.key for each in found if each.captions})
    missed = Counter(series for series, _ in {each.key for each in lacking})
    introduced = {each.key for each in lacking if _INTRODUCES.match(each.cited.paragraph.text, each.span[1])}
    chapters = {key_of(each.number).partition(".")[0] for each in captions}
    chapters.update(f"{clause.number.components[0]:g}" for clause in analysis.tree.clauses)
    missing: Unresolved = {}
    for cited, (start, end), (series, key), _, is_sure in lacking:
        is_far = _last_value(key) > highest[series, _shape(key)] + FAR
        decision = CAPTION_REFERENCE.decide(
            mostly_missed=missed[series] >= max(_FEWEST_MISSED, met[series] + 1),
            is_introduced=(series, key) in introduced and starts_small(cited.mention.word) is False,
            may_be_elsewhere=not is_sure,
            far=is_far or ("." in key and key.partition(".")[0] not in chapters),
            is_year=is_far and cited.mention.joined != "first",
            in_note=cited.paragraph.part != MAIN_PART and not cited.phrase.direction,
            unread=analysis.document.main.unread,
        )
        if decision.outcome != "silent":
            number = cited.paragraph.text[start:end]
            message = f"“{cited.mention.word} {number}” is cited, but no caption has that number."
            finding = finding_at(
                analysis,
                cited.paragraph,
                (cited.mention.opening, end),
                type="dangling-reference",
                severity="info" if decision.doubt else "warning",
                label=number,
                message=with_doubt(message, decision.doubt),
                cause="The caption was removed or renumbered after the reference was typed.",
                advice="Correct the number, or insert it with References > Cross-reference.",
            )
            missing.setdefault((series, key), []).append(replace(finding, group=(series, key)))
    return missing


def _is_sure(analysis: Analysis, cited: Resolution, number: re.Match[str]) -> bool:
    """A hyphen and a list after a plural make a clause's number doubtful, but are usual in a caption's."""
    mention, phrase = cited.mention, cited.phrase
    follows_plural = mention.joined != "first" and fold(mention.word) not in analysis.vocabulary["caption"]
    is_usual = follows_plural or bool(number["prefix"])
    return cited.belongs == "here" or (is_usual and not phrase.leads and not phrase.follows)


def _shape(key: str) -> str:
    """Two levels of digits are ``0.0``, and a letter before a digit ``A.0``."""
    return ".".join("0" if each.isdecimal() else "A" for each in key.split("."))


def _last_value(key: str) -> int:
    last = key.rpartition(".")[2]
    return int(last) if last.isdecimal() else 0
