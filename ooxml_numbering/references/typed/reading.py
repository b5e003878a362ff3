"""Read every typed reference of a document's main text and notes."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ooxml_numbering.language.letter_case import in_capitals, starts_small
from ooxml_numbering.language.punctuation import OPENING_QUOTES
from ooxml_numbering.model.clauses import ClauseTree
from ooxml_numbering.model.document import MAIN_PART, Document, Paragraph, Trait, position_of
from ooxml_numbering.references.typed.bare_numbers import BareNumbers
from ooxml_numbering.references.typed.grammar import MentionGrammar
from ooxml_numbering.references.typed.keywords import keywords
from ooxml_numbering.references.typed.mentions import Phrase
from ooxml_numbering.structure.cues.prose import is_lead_in

_LINE_OPENING = re.compile(rf"(?:^|\n|%\}})[\s\[{OPENING_QUOTES}]*$")
_RUN_IN_HEADING = re.compile(r"\.? ?[:–—] | [^\W\d]{3}")
_ITEM_END = re.compile(r"[\W\d]*$")
_MOST_NESTED = 4
_MARGIN = 8
_LONGEST_LABEL = 24
_SHORT_ITEM = 120
_SAMPLED = 8
_REACH = 400
_LONGEST_LIST = 30


def read_phrases(
    document: Document, tree: ClauseTree, grammar: MentionGrammar, bare: BareNumbers | None = None
) -> Iterator[tuple[Paragraph, int, Phrase]]:
    """Each in reading order, with the index of the main text's paragraph that holds it or the mark of its note."""
    inner_labels = {(clause.paragraph, clause.start) for clause in tree.clauses if clause.inside}
    for part in document.parts:
        if part.kind in ("header", "footer"):
            continue
        marks = {mark.note_id: mark.paragraph_index for mark in document.main.note_marks if mark.part == part.kind}
        read: dict[Paragraph, list[Phrase]] = {}
        for paragraph, position in keywords(part, grammar.openers, numbers=bare is not None):
            latest, text = read.get(paragraph, ()), paragraph.text
            is_taken = latest and [each for each in latest if position < each.end and _is_read(each, position)]
            if is_taken or (paragraph, position) in inner_labels or not _is_prose(tree, paragraph, position):
                continue
            is_bare = text[position].isdecimal() or text[position] == "("
            phrase = bare.read(text, position, latest) if bare and is_bare else grammar.read(text, position)
            if phrase is None:
                continue
            read = {paragraph: [*latest, phrase][-_MOST_NESTED:]}
            for outer in latest:
                if position < outer.end and not phrase.says_where:  # it stands in an aside
                    phrase.lead_as(outer)
            if not phrase.says_where and (lead_in := _lead_in(tree, paragraph, phrase)):
                grammar.owners.read_lead_in(lead_in, phrase)
            story = paragraph.container.story
            own = paragraph.index if story.anchor is None else story.anchor
            place = own if part.kind == "document" else marks.get(story.note_id or "")
            if place is not None and (is_bare or not _is_heading(paragraph, phrase)):
                yield paragraph, place, phrase


def _is_read(phrase: Phrase, position: int) -> bool:
    """Whether a position before its end is among its own words, not in an aside: "5 (other than clause 5.2)"."""
    asides = (each for each in phrase.mentions if starts_small(each.title))
    return not any(each.closing < position < each.stop for each in asides)


def _is_prose(tree: ClauseTree, paragraph: Paragraph, position: int) -> bool:
    """Labels, contents lines, code, template tags and quoted passages hold no references."""
    if paragraph.traits & Trait.CONTENTS or (paragraph.format.monospace and not _is_typewritten(tree)):
        return False
    before = paragraph.text[max(0, position - _SHORT_ITEM) : position]
    if "{" in before and before.rfind("{") > before.rfind("}"):
        return False
    if paragraph.part != MAIN_PART:
        return True
    if paragraph.index in tree.contents or paragraph.index in tree.quoted:
        return False
    clause = tree.clause_at(paragraph.index) if position < _LONGEST_LABEL else None
    return clause is None or position >= clause.end


def _is_typewritten(tree: ClauseTree) -> bool:
    """Whether a fixed-width font is that of the clauses themselves, and so no sign of code."""
    sample = tree.clauses[:: len(tree.clauses) // _SAMPLED + 1]
    return 2 * sum(clause.paragraph.format.monospace for clause in sample) > len(sample)


def _is_heading(paragraph: Paragraph, phrase: Phrase) -> bool:
    """Whether the words open a line as a label does, though the tree has no clause there."""
    text, first = paragraph.text, phrase.mentions[0]
    if phrase.leads or phrase.scopes or first.title or first.holder or starts_small(first.word):
        return False
    if not _LINE_OPENING.search(text[max(0, phrase.start - _MARGIN) : phrase.start]):
        title = _RUN_IN_HEADING.match(text, phrase.end) if text.endswith(". ", 0, phrase.start) else None
        return title is not None and in_capitals(title[0]) is not False  # "It ends. Article 9 NOTICES"
    is_item = paragraph.label and paragraph.label.definition.is_bullet
    if _ITEM_END.match(text, phrase.end) and (is_item or "." in first.head or first.limbs or phrase.mentions[1:]):
        return False  # a bullet or a line that is only a reference
    if text.startswith(("\t", "\u3000"), phrase.end):
        return True
    rest = text[phrase.end : phrase.end + _MARGIN].lstrip()
    return not (rest.startswith((",", ";")) or (rest[:1].isalpha() and starts_small(rest) is not False))


def _lead_in(tree: ClauseTree, paragraph: Paragraph, phrase: Phrase) -> str:
    """The sentence that introduces the list in which the phrase stands: "these clauses of the Lease:"."""
    text = paragraph.text
    before, colon, listed = text[max(0, phrase.start - _REACH) : phrase.start].rpartition(":")
    if colon:
        return "" if ". " in listed else before.rpartition(". ")[2]
    if paragraph.part != MAIN_PART or phrase.start > _SHORT_ITEM:
        return ""
    item = tree.clause_at(paragraph.index)
    # An item that is more than a citation, or a name and its citation, speaks for itself.
    is_name_and_citation = phrase.follows and _ITEM_END.match(text, phrase.end)
    if phrase.start - (item.end if item else 0) > _MARGIN and not is_name_and_citation:
        return ""
    place = position_of(tree.paragraphs, paragraph.index)
    for earlier in reversed(tree.paragraphs[max(0, place - _LONGEST_LIST) : place]):
        clause = tree.clause_at(earlier.index)
        if clause and item and clause.parent is item.parent:
            continue
        if is_lead_in(earlier.text):
            is_above = clause is None or item is None or clause is item.parent
            return earlier.text[-_REACH:].rpartition(". ")[2] if is_above else ""
        if clause or (item and earlier.text.strip()):
            break
    return ""
