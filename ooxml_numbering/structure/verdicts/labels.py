"""Is a typed marker a label, or a year, an amount, an initial or a citation?"""

from __future__ import annotations

import re

from ooxml_numbering.evidence import LABEL
from ooxml_numbering.language.letter_case import fold, starts_small
from ooxml_numbering.language.punctuation import OPENING_QUOTES
from ooxml_numbering.model.clauses import Clause, ClauseTree, Siblings
from ooxml_numbering.model.decisions import Decision
from ooxml_numbering.model.numbers import Number
from ooxml_numbering.structure.cues import prose
from ooxml_numbering.structure.cues.between import Surroundings
from ooxml_numbering.structure.cues.likeness import NEAR, follows, is_first, is_near, same_column, set_alike

_LARGEST_LIKELY = 300
_TITLE_WORDS = 8
_NEXT_INSERTION = 0.1
"""5A is this near to 5, and 5B to 5A; 5G is not."""
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_MONTH_AND_YEAR = re.compile(r"[^\W\d_]{3,9} (?:19|20)\d\d\b")
_REST_OF_DATE = re.compile(r"\s*([^\W\d_]{3,12}|\d\d?\.)\s*(?:19|20)\d\d\b")


def judge_label(
    clause: Clause,
    number: Number,
    siblings: Siblings | None,
    surroundings: Surroundings,
    *,
    has_parent: bool,
    has_child: bool,
    has_successor: bool,
    comes_again: bool,
) -> Decision:
    """``siblings`` is the list that the marker would join. It ``comes_again`` if the next of its shape is the same."""
    marker, last = clause.marker, siblings.clauses[-1] if siblings else None
    is_odd_insertion = last and number.ordinal - max(last.number.ordinal, number.ordinal // 1) > _NEXT_INSERTION
    in_step = last is not None and follows(last.number, number) and not is_odd_insertion
    follows_on = last is not None and in_step and same_column(clause, last)
    wrapped = _runs_on_from_above(clause, number, surroundings)
    resembles, in_cell = lookalike(clause), clause.paragraph.container.kind == "cell"
    alike = (
        last is not None
        and (in_step or not (wrapped or number.ordinal > last.number.ordinal + _LARGEST_LIKELY))
        and set_alike(clause, last)
        and (bool(number.prefix) or not resembles or _is_written_like(clause, last, in_step))
    )
    is_marked = bool(marker.brackets or marker.word or number.prefix) or is_tabbed(clause) or not clause.text
    fits_list = alike or (last is not None and (in_step or not (number.prefix or marker.word)))
    is_alone = not (fits_list or has_parent or has_successor)
    is_heading = bool(marker.brackets or marker.word) and _is_set_as_heading(clause, surroundings)
    return LABEL.decide(
        marker=True,
        has_child=has_child,
        follows=follows_on,
        close=alike and not in_step and last and is_near(number, last.number) and number.prefix == last.number.prefix,
        set_alike=alike,
        punctuated_alike=is_marked and siblings and (follows_on or (alike and len(siblings.clauses) > 1)),
        heading=is_heading and not wrapped,
        first=is_first(number),
        has_successor=has_successor,
        has_parent=has_parent,
        cell_value=resembles and in_cell and not (marker.brackets == "." or in_step or has_successor),
        stray=is_alone and surroundings.tree.clauses and _needs_company(clause, number),
        after_line_break=clause.inside and not _is_sign(clause),
        wrapped=wrapped,
        cited_ahead=wrapped and comes_again,
        **{resembles: resembles},
    )


def rule_out(tree: ClauseTree, clause: Clause, **vetoes: object) -> bool:
    """Whether one of these facts holds, so that the marker is no label whatever its neighbours are."""
    return any(vetoes.values()) and tree.record(clause, LABEL.decide(marker=True, **vetoes)).outcome == "silent"


def is_date(clause: Clause, surroundings: Surroundings) -> bool:
    """Whether the line is a date such as "3. 3. 2031" or "3. března 2031", or "3. März 2031" after "Bonn, den"."""
    date = _REST_OF_DATE.match(clause.paragraph.text, clause.end) if clause.marker.core.isdecimal() else None
    if date is None or clause.marker.brackets != "." or is_tabbed(clause):
        return False
    last_word = surroundings.line_above(clause).rpartition(" ")[2]
    return starts_small(date[1]) is not False or (last_word.isalpha() and bool(starts_small(last_word)))


def is_cited(clause: Clause, surroundings: Surroundings) -> bool:
    """Whether the marker is a reference that a wrapped line begins with, after "Section" or "as set out in this"."""
    above, lists = surroundings.line_above(clause), surroundings.vocabulary
    if not above[-1:].isalpha() or is_tabbed(clause):
        return False
    *others, word = above[-120:].split()
    names = ("reference_this", "reference_in", "reference_of") if clause.marker.word else ("citing", "citing_several")
    return len(others) > _TITLE_WORDS and any(fold(word) in lists[name] for name in names)


def is_doubtful(tree: ClauseTree, clause: Clause) -> bool:
    """Whether the marker was only just taken for a label, or carries on the sentence of the line above."""
    label = tree.decisions.get((clause, LABEL))
    return label is not None and (label.outcome == "info" or "wrapped" in label.facts)


def lookalike(clause: Clause) -> str:
    """The name of the evidence for what else a marker may be. Empty if it reads as a label even by itself."""
    marker, number = clause.marker, clause.marker.readings[0]
    if clause.origin == "automatic" or marker.word or number.family == "ordinalText" or _is_sign(clause):
        return ""
    words = clause.paragraph.text[clause.end : clause.end + 40].lstrip(prose.AFTER_LABEL + "\t\n")
    in_figures = marker.core[0].isdigit()
    is_plain = "." not in marker.core
    if number.ordinal == 0 or (is_plain and (marker.text.endswith(":") or not (in_figures or marker.brackets))):
        return "code"  # Q:, a bare letter, L8
    if words and is_tabbed(clause):
        return ""
    if max(number.components) > _LARGEST_LIKELY:
        return "quantity"
    if marker.brackets == "[]" or (marker.text in ("(c)", "(C)") and _YEAR.search(words)):
        return "code"
    if not words:
        return "" if (marker.brackets or number.prefix) and clause.paragraph.container.kind != "cell" else "code"
    if marker.brackets in ("()", ")"):
        return ""
    if not in_figures:  # A. Pettifer, v. Quill, T1
        is_initial = marker.text.endswith(".") and len(marker.core) == 1 and clause.paragraph.format.first_line >= 0
        return "code" if number.prefix and number.family == "decimal" else "initial" if is_initial else ""
    if number.prefix:  # 2.5 metres
        is_amount = starts_small(words) or not (words[0].isalpha() or words[0] in OPENING_QUOTES + "[(")
        return "quantity" if is_amount and not marker.brackets and len(number.prefix) == 1 else ""
    return "quantity" if not marker.brackets or words[0].isdigit() or _MONTH_AND_YEAR.match(words) else ""


def is_tabbed(clause: Clause) -> bool:
    """Whether a tab, a full-width space or a line break parts the marker from the text."""
    return clause.paragraph.text[clause.end : clause.end + 8].lstrip(" \xa0]").startswith(("\t", "\n", "\u3000"))


def _is_set_as_heading(clause: Clause, surroundings: Surroundings) -> bool:
    is_title = prose.reads_as_title(clause.text.rstrip(".")) if clause.text else bool(clause.marker.word)
    return is_title and not clause.inside and (bool(clause.marker.word) or surroundings.stands_out(clause.paragraph))


def _is_sign(clause: Clause) -> bool:
    """One such as ② is made for lists."""
    return clause.marker.core.isdigit() and not clause.marker.core.isdecimal()


def _is_written_like(clause: Clause, last: Clause, in_step: bool) -> bool:
    """Whether a marker that may be something else is written as the last of the list is: "3 . 1" is not, after "3."."""
    return clause.marker.brackets == last.marker.brackets and (in_step or not clause.text[:1].isdigit())


def _needs_company(clause: Clause, number: Number) -> bool:
    """Whether the marker is too little by itself, with no list of its shape open."""
    if number.prefix:
        return not (is_tabbed(clause) or len(number.prefix) > 1 or clause.marker.brackets or clause.marker.word)
    if clause.marker.word:
        return not (is_first(number) or prose.reads_as_title(clause.text) or not clause.text)
    return number.ordinal > NEAR


def _runs_on_from_above(clause: Clause, number: Number, surroundings: Surroundings) -> bool:
    """Whether the last word of the line above calls for an amount or a citation."""
    *others, word = surroundings.line_above(clause)[-60:].split() or [""]
    opens_list = is_first(number) and not number.prefix and not clause.marker.word
    if len(others) < 3 or not word.isalpha() or is_tabbed(clause) or opens_list:
        return False
    lists = surroundings.vocabulary
    calls_for = lists["inline_amount"] if number.family == "decimal" and not number.prefix else ()
    return word in calls_for or word in lists["unfinished"] or fold(word) in lists["citing"] | lists["citing_several"]
