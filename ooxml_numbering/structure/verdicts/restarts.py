"""A number goes back to its first value while a list of the same shape is open: is it a fault, or a new list?"""

from __future__ import annotations

from itertools import pairwise

from ooxml_numbering.evidence import RESTART
from ooxml_numbering.language.letter_case import starts_small
from ooxml_numbering.model.clauses import Clause, Profile, Siblings
from ooxml_numbering.model.decisions import Decision
from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.structure.cues import prose
from ooxml_numbering.structure.cues.between import Opening, Surroundings
from ooxml_numbering.structure.cues.likeness import (
    LIMB,
    PLAIN,
    list_depth,
    offset,
    outline_depth,
    outranks,
    rank_of,
    same_column,
    same_digits,
    same_list_level,
    set_alike,
)

_PATTERN_LENGTH = 6
"""How many of a list's last clauses show what is usual in it."""
_MOST_BEFORE_CLAUSES = 10
_CAPTION_MEMORY = 40
_FEW_LINES = 2
_SEVERAL = 3


def judge_restart(
    clause: Clause,
    siblings: Siblings,
    previous: Clause,
    surroundings: Surroundings,
    *,
    has_child: bool,
    resumes: bool,
    has_successor: bool,
) -> Decision:
    """``previous`` is the last clause at any level. The open list ``resumes`` if it goes on after the new one."""
    last = siblings.clauses[-1]
    opening = surroundings.opening(previous, clause)
    adjoins, is_limb = opening is Opening.NOTHING, rank_of(last) == LIMB
    is_main = last.parent is None and not is_limb
    if is_main and not adjoins and surroundings.title_between(last, clause):  # it may stand above the parties
        opening = Opening.TITLE
    lines = surroundings.between(previous, clause)
    one_list = same_list_level(clause, last)
    # Clauses pasted from another contract differ a little in their setting, but have sub-clauses as these do.
    is_peer = has_child and adjoins and (previous is not last or prose.reads_as_title(last.text))
    alike = set_alike(clause, last)
    prints_parent = bool(last.number.prefix) and alike and last.parent is not None
    is_captioned = opening in (Opening.CAPTION, Opening.TITLE)
    usual_caption = is_captioned and alike and _has_passed_such_captions(siblings, lines, surroundings)
    usual_prose = opening is Opening.PROSE and (alike or has_child) and _is_spaced(siblings, surroundings, is_limb)
    promised = adjoins and prose.is_lead_in(previous.text, commas=True)
    may_be_inner = not (one_list or prints_parent or has_child or is_limb or is_captioned)
    written = [line.text[-prose.LONGEST_TITLE :] for line in lines if not prose.is_blank(line)]
    announces = surroundings.vocabulary.finder("announcing").search
    interrupts_main = is_main and opening is Opening.PROSE and not usual_prose
    is_heading = adjoins and (has_child or prose.reads_as_title(clause.text))
    return RESTART.decide(
        adjoins=adjoins,
        same_parent_number=prints_parent,
        set_alike=alike,
        has_child=has_child,
        prose_is_usual=usual_prose,
        caption_is_usual=usual_caption,
        main_series=interrupts_main and len(written) <= _FEW_LINES,
        alternative=not (is_limb and opening is Opening.LEAD_IN) and surroundings.offers_alternative(previous, clause),
        prose=opening is Opening.PROSE,
        announced=opening is Opening.PROSE and not usual_prose and any(map(announces, written[-1:])),
        wide_gap=not (is_heading or usual_prose or usual_caption)
        and (any(map(prose.turns_page, lines)) or sum(map(prose.is_blank, lines[-3:])) == 3),
        typed_otherwise=has_successor and not has_child and _is_typed_otherwise(clause, siblings, surroundings),
        emphasised_line=opening is Opening.PROSE and _is_emphasised(lines, previous, surroundings.tree.profile),
        lead_in=opening is Opening.LEAD_IN,
        caption=opening is Opening.CAPTION and not usual_caption,
        title=opening is Opening.TITLE and not usual_caption,
        old_list_resumes=resumes and has_successor and not one_list and not is_captioned,
        inner_list=not one_list
        and (
            (resumes and (promised or opening is Opening.LEAD_IN or not alike))
            or (adjoins and not prints_parent and _heads_a_list(previous, last, clause))
        ),
        under_heading=may_be_inner and _are_headings_over(siblings, clause),
        heading_after_items=(not alike or interrupts_main) and not is_peer and outranks(clause, last),
        preliminary=is_main and not one_list and _is_preliminary(siblings.clauses, clause, has_child, surroundings),
        deeper=not (one_list or (has_child and alike) or is_peer)
        and ((list_depth(clause, last) or 0) > 0 or offset(clause, last) > 0 or outline_depth(clause, last) > 0),
        other_heading_level=outline_depth(clause, last) < 0 and not alike and not is_peer,
        other_container=not same_column(clause, last) or _has_left_its_container(clause, siblings),
        unseen_parent=_has_unseen_parent(clause, last),
        unknown_words=not adjoins and not surroundings.vocabulary.recognised,
        other_digits=not same_digits(clause, last),
        template_branch=surroundings.template_tags(previous, clause)[1],
        unread=surroundings.is_unread_between(last, clause),
    )


def _is_emphasised(lines: list[Paragraph], previous: Clause, profile: Profile) -> bool:
    """Whether one of the last lines is short, and in bolder or larger type than the clause before."""
    usual = profile.look(previous.paragraph)
    short = (line for line in lines[-_SEVERAL:] if len(line.text) <= prose.LONGEST_TITLE and not prose.is_blank(line))
    return any(look.bold > usual.bold or look.size > usual.size for look in map(profile.look, short))


def _is_typed_otherwise(clause: Clause, siblings: Siblings, surroundings: Surroundings) -> bool:
    """Whether the new list has other spaces before its numbers, and lacks the blank lines of the old one."""
    earlier = siblings.clauses[-_SEVERAL:]
    if len(earlier) < 2 or clause.inside or any(each.start == clause.start for each in earlier):
        return False
    return all(_has_blank_below(each, surroundings) for each in earlier) and not _has_blank_below(clause, surroundings)


def _has_blank_below(clause: Clause, surroundings: Surroundings) -> bool:
    below = surroundings.position(clause.paragraph) + 1
    return any(map(prose.is_blank, surroundings.paragraphs[below : below + 1]))


def _heads_a_list(previous: Clause, last: Clause, clause: Clause) -> bool:
    """Whether the clause just before is a lead-in, or a heading such as "A. Common Stock" with no text of its own."""
    if previous is last:
        return prose.ends_with_colon(last.text) or (outranks(last, clause) and len(clause.text) > prose.LONGEST_TITLE)
    is_heading = rank_of(previous) <= PLAIN and (not previous.text or prose.reads_as_title(previous.text))
    return is_heading or prose.is_lead_in(previous.text, commas=True)


def _are_headings_over(siblings: Siblings, clause: Clause) -> bool:
    """Whether the list is one of headings with text under them, and the clause is none."""
    headings = siblings.clauses[-_SEVERAL:]
    have_bodies = all(other.paragraph.index > one.paragraph.index + 1 for one, other in pairwise(headings))
    return have_bodies and all(outranks(heading, clause) for heading in headings)


def _is_preliminary(items: list[Clause], clause: Clause, has_child: bool, surroundings: Surroundings) -> bool:
    """Whether the open list is a flat one ahead of the clauses: the parties, key terms, or the headings to come."""
    first, in_scope = items[0], items[0].scope.clauses
    is_flat = 1 < len(items) <= len(in_scope) <= len(items) + _MOST_BEFORE_CLAUSES and in_scope[-len(items)] is first
    between = (line for pair in pairwise(items[-_PATTERN_LENGTH:]) for line in surroundings.written_between(*pair))
    if not is_flat or first.number.prefix or any(line.container is first.paragraph.container for line in between):
        return False
    lists_headings = clause.text == first.text != items[1].text
    is_one_sentence = ";" in items[-2].text[-6:] and not starts_small(clause.text) and ";" not in clause.text[-6:]
    return has_child or ((is_one_sentence or lists_headings) and prose.reads_as_title(clause.text))


def _has_left_its_container(clause: Clause, siblings: Siblings) -> bool:
    """Whether the open list lies inside one cell, and this clause is in another."""
    last, before = siblings.clauses[-1].paragraph, siblings.clauses[-2:][0].paragraph
    return clause.paragraph.container is not last.container and before.container is last.container


def _has_unseen_parent(clause: Clause, last: Clause) -> bool:
    """Whether a level with no visible number stands between them, as one does to restart (a) under a definition."""
    own, earlier = clause.paragraph.label, last.paragraph.label
    if own is None or earlier is None or own.parent is None or own.parent is earlier.parent:
        return False
    return not own.parent.display or own.parent.definition.is_bullet


def _is_spaced(siblings: Siblings, surroundings: Surroundings, is_limb: bool) -> bool:
    """Whether prose between items is usual in this list, so that it marks no end."""
    pairs = list(pairwise(siblings.clauses[-_PATTERN_LENGTH:]))
    spaced = sum(surroundings.opening(*pair) is not Opening.NOTHING for pair in pairs)
    return spaced * 2 >= len(pairs) > is_limb


def _has_passed_such_captions(siblings: Siblings, between: list[Paragraph], surroundings: Surroundings) -> bool:
    """Whether the list has gone on past such a line before, as clauses do under unnumbered captions."""
    written = [paragraph for paragraph in between if not prose.is_blank(paragraph)]
    if not 0 < len(written) <= _FEW_LINES or any(map(prose.turns_page, between)):
        return False
    passed = 0
    for earlier in siblings.clauses[1:][-_CAPTION_MEMORY:]:
        lines = surroundings.written_between(surroundings.before(earlier), earlier)
        passed += bool(lines) and prose.reads_as_title(lines[-1].text) and prose.same_style(lines[-1], written[-1])
    return passed >= 2
