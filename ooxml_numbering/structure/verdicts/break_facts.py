"""The reasons why a break in a list may be meant, or may come from a misreading.

``TextBetween`` reads the text before the break again, loosely, for anything that would make the number right after all.
"""

from __future__ import annotations

import re
from collections import Counter
from functools import cached_property
from itertools import pairwise, product
from math import ceil

from ooxml_numbering.evidence import LABEL, RESTART
from ooxml_numbering.language.letter_case import bare, fold, in_title_case, starts_small
from ooxml_numbering.language.punctuation import FULL_STOPS, SEMICOLONS
from ooxml_numbering.language.scripts import WORD_LETTER
from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.clauses import Clause, Shape, Siblings, Site
from ooxml_numbering.model.document import BY_INDEX, Trait
from ooxml_numbering.numbers.markers import read_core, respell, visible
from ooxml_numbering.numbers.sequence import Break
from ooxml_numbering.structure.cues import prose
from ooxml_numbering.structure.cues.between import Opening, Surroundings
from ooxml_numbering.structure.cues.likeness import (
    LIMB,
    NEAR,
    follows,
    is_first,
    is_near,
    rank_of,
    same_list_level,
    set_alike,
    shape_of,
)
from ooxml_numbering.structure.cues.run_in import find_marker, loosely, spell_like
from ooxml_numbering.structure.verdicts.labels import is_doubtful, lookalike

Facts = dict[str, object]

_MANY = 3
_HISTORY_REACH = 8
_TITLE_MARKS = " .,;:()-–—\t\n"
_MOST_SOUGHT = 12
_PARAGRAPHS_BEFORE_A_LIST = 6
_COMMON_LETTERS = 5
"""Every Latin alphabet opens with the same few."""
_TAG = r"(?:\$?\{+[^{}%#/^]+\}+|<<[^<>]+>>|«\w+»)"
# "1.[[6]/[5]].", "__.4", "[●].", "{{n}}.": a label still to be settled. "l." is the letter typed for the digit.
_UNSETTLED_LABEL = re.compile(
    rf"\s*(?:(?:\d+\.)+\[|\[+[\d.]+\]?\s*/|(?:\d+\.)*(?:_+|\[[\s_●•*xX]*\]|{_TAG})[.)]|l[.)]\s)"
)
_PLACEHOLDER = re.compile(rf"\s*{_TAG}\s*$")
_ELISION = re.compile(r"\W*(?:…|\.\s?\.\s?\.|\*\s?\*\s?\*)\W*$")
_NUMBERS = re.compile(rf"(?:\d|{WORD_LETTER})+(?:\.\d+)*")
_MISPRINTS = {"l": "I1", "1": "lI"}
_OPENERS = ' \t\xa0\u3000[(（*#"“„«'
_ENDS_NUMBER = re.compile(r"(?!\.?\d)(?:(?<=\d)|\b)")
_CLOSES_LABEL = re.compile(r" ?[-–—.):/）．、\t](?!\d)")


def is_sparse(gaps: int, numbers: int) -> bool:
    """Whether there are so many gaps that the numbers were never meant to be complete."""
    return gaps >= _MANY and gaps * _MANY >= numbers


def list_facts(siblings: Siblings, breaks: list[Break]) -> Facts:
    """The reasons that cover every break of a list."""
    clauses = siblings.clauses
    if any(clause.origin != "typed" for clause in clauses):
        return {}
    gaps = [item.last_missing - item.expected + 1 for item in breaks if item.last_missing is not None]
    opens_late = clauses[0].number.ordinal > 1 and clauses[0].role != "heading"
    count = len(gaps) + (opens_late and siblings.may_open_late)
    return {
        "sparse": is_sparse(count, len(clauses)) or (count >= _MANY and sum(gaps) > len(clauses)),
        "no_series": opens_late
        and len(clauses) > 1
        and not any(follows(one.number, other.number) for one, other in pairwise(clauses))
        and not (siblings.prefix or clauses[0].marker.word),
        "names": all(lookalike(each) == "initial" and in_title_case(each.text) for each in clauses)
        and clauses[-1].paragraph.index - clauses[0].paragraph.index < len(clauses),
    }


class BreakFacts:
    def __init__(self, surroundings: Surroundings, from_template: bool) -> None:
        self._surroundings = surroundings
        self._tree = surroundings.tree
        self._from_template = from_template
        self.suspects: set[Clause] = set()
        """The members of lists that may be no lists, and so cannot put a neighbour in the wrong."""

    def of(self, site: Site, item: Break) -> Facts:
        surroundings, clause, sibling = self._surroundings, site.clause, site.previous
        running_on = self._of_running_on(site) if site.siblings.carries_on and sibling is None else {}
        if running_on.get("runs_on_by_design"):  # the usual case, kept short
            return running_on
        earlier = sibling or clause.parent
        previous = earlier if clause.inside else surroundings.before(clause)
        is_typed, alike = clause.origin == "typed", sibling is None or set_alike(clause, sibling)
        is_heading = bool(sibling) and alike and clause.paragraph.format.outline_level is not None
        is_slip = _is_slip(site, item) or is_heading or (clause, RESTART) in self._tree.decisions
        is_weak = is_doubtful(self._tree, clause) and not (item.wrong_prefix and is_slip)
        in_condition, in_branch = surroundings.template_tags(previous, clause)
        opening = surroundings.opening(previous, clause)
        facts: Facts = {
            "no_label": is_weak and sibling is None,
            "weak_label": is_weak or (earlier and self._is_suspect(earlier, clause)),
            "alternative": previous and surroundings.offers_alternative(previous, clause),
            "template_condition": in_condition and item.kind != "skip",
            "template_branch": in_branch and is_typed,
            "second_version": item.kind == "duplicate" and sibling and _has_same_heading(clause, sibling),
            "other_list": not alike and _interrupts_word_list(site),
            "unprinted_level": item.kind == "skip"
            and all(each.role == "implied" for each in site.siblings.clauses[:20]),
            "introduced": is_typed and not (is_slip or running_on) and _is_introduced(site, item, previous, opening),
            "far": not is_slip
            and (clause.number.ordinal not in (1, item.expected) if item.wrong_prefix else not alike),
            "versions": is_typed and clause.number.prefix and self._is_in_revision_history(site.siblings),
            "cites_clause": is_typed and self._cites_clause(clause, item, opening),
            "unread": surroundings.is_unread_between(earlier, clause),
            "set_otherwise": is_typed and not alike and sibling and sibling.origin == "typed",
            "stray_heading": clause.role == "heading"
            and item.kind == "duplicate"
            and site.position == 1
            and site.following,
            "after_caption": is_typed and opening in (Opening.CAPTION, Opening.TITLE),
        } | TextBetween(earlier, clause, surroundings).explains(item)
        if clause.role == "heading" and is_typed:
            return facts | self._of_heading(site, item)
        is_late = item.kind == "skip" and sibling is None
        return facts | (running_on or self._of_late_opening(site, opening)) if is_late else facts

    def _is_suspect(self, earlier: Clause, clause: Clause) -> bool:
        """Whether the sibling or the parent before a break looks less like a label than the clause at the break."""
        label = self._tree.decisions.get((earlier, LABEL))
        is_code = lookalike(earlier) == "code" != lookalike(clause)
        return earlier in self.suspects or is_code or (label is not None and "wrapped" in label.facts)

    def _is_in_revision_history(self, siblings: Siblings) -> bool:
        position = self._surroundings.position(siblings.clauses[0].paragraph)
        above = self._tree.paragraphs[max(0, position - _HISTORY_REACH) : position]
        names = self._surroundings.vocabulary.finder("reference_history").search
        return any(prose.reads_as_title(line.text) and not line.label and names(line.text) for line in above)

    def _cites_clause(self, clause: Clause, item: Break, opening: Opening) -> bool:
        """Whether "Clause 4" heads an entry of a disclosure schedule, or repeats the title of an earlier clause 4."""
        if not clause.marker.word or clause.role == "heading":
            return False
        if not clause.text:
            return bool(clause.number.prefix) and clause.scope.kind == "schedule"
        original = self._first_by_number.get(clause.marker.core, clause)
        is_listed = opening is Opening.NOTHING and original is not self._surroundings.before(clause)
        is_apart = original is not clause and (item.kind == "skip" or opening is Opening.LEAD_IN or is_listed)
        return is_apart and self._title(original).startswith(self._title(clause))

    @cached_property
    def _first_by_number(self) -> dict[str, Clause]:
        """Headings with a word and those of the outermost level come before the items that share their number."""
        ranked = sorted(self._tree.clauses, key=lambda clause: bool(clause.parent and not clause.marker.word))
        return {clause.marker.core: clause for clause in reversed(ranked) if clause.role == "clause"}

    def _of_heading(self, site: Site, item: Break) -> Facts:
        """Typed schedule and part headings are judged strictly only where they are plainly one series."""
        clause, siblings = site.clause, site.siblings.clauses
        other = siblings[site.position - 1 if item.related is None else item.related]
        is_part = clause.scope.kind == "part"
        one_series = is_part or prose.same_style(clause.paragraph, other.paragraph)
        if item.kind == "skip":
            is_plain = one_series and (is_part or len(siblings) > 2) and item.last_missing == item.expected
            return {"separate_files": not is_plain}
        own, others = self._title(clause), self._title(other)
        differs = own not in others and others not in own and other is site.previous
        return {"repeated_heading": not (one_series and item.kind == "duplicate" and differs)}

    def _title(self, heading: Clause) -> str:
        """The words after its number, or else those of the line below."""
        position = self._surroundings.position(heading.paragraph) + 1
        lines = heading.text, *(line.text for line in self._tree.paragraphs[position : position + 3])
        return next(filter(None, (fold(line).strip(_TITLE_MARKS) for line in lines)), "")

    def _of_running_on(self, site: Site) -> Facts:
        """About a list that carries on from an earlier one."""
        siblings, first, profile = site.siblings, site.clause, self._tree.profile
        assert siblings.carries_on is not None
        earlier = siblings.carries_on.clauses[-1]
        is_new_scope = first.scope is not earlier.scope
        if is_new_scope and first.scope.kind == "schedule":
            # A template loop repeats one list in every schedule by accident.
            is_style = not self._from_template and profile.schedules_running_on > max(1, profile.schedules_restarting)
        else:
            shape, is_limb = shape_of(first.marker, first.number), rank_of(first) == LIMB
            is_series = first.marker.word or first.marker.brackets == "[]" or (shape[1] == "decimal" and not is_limb)
            # A lone item heads what follows, as one of a series of sub-headings does.
            usual = 1 if len(siblings.clauses) == 1 else profile.openings.get(shape, 0)
            is_usual = self._carried[shape] >= max(1 + is_limb, usual)
            is_style = bool(is_series or is_usual or is_new_scope or first.parent is earlier.parent)
        repeats = first.origin == "automatic" and repeats_items(siblings.carries_on.clauses, siblings.clauses)
        return {
            "schedule_number": _takes_schedule_number(first),
            "runs_on_by_design": is_style and not repeats,
            "may_run_on": is_new_scope and not repeats and not profile.schedules_restarting,
            "other_list": _is_parted_by_typed(first, earlier),
        }

    @cached_property
    def _carried(self) -> Counter[object]:
        """How many lists of each shape carry on from an earlier one."""
        firsts = (siblings.clauses[0] for siblings in self._tree.sibling_lists if siblings.carries_on)
        return Counter(shape_of(first.marker, first.number) for first in firsts)

    def _of_late_opening(self, site: Site, opening: Opening) -> Facts:
        clause, parent = site.clause, site.clause.parent
        number, scope = clause.number, clause.scope
        sound_lists = self._tree.profile.openings.get(shape_of(clause.marker, number), 0)
        facts: Facts = {"schedule_number": _takes_schedule_number(clause)}
        if parent is not None and (number.family != "decimal" or rank_of(clause) == LIMB):
            # Where such lists are usual, only a lead-in that cites another text accounts for a late letter.
            is_quoted = self._surroundings.vocabulary.finder("amending", "reporting").search(parent.text[-80:])
            is_usual = sound_lists > 1 and opening is Opening.NOTHING and not is_quoted
            is_near_start = number.ordinal <= NEAR and rank_of(clause) == LIMB
            return facts | {"opens_late": not (clause.origin == "automatic" or is_usual or is_near_start)}
        if parent is not None and (number.prefix or clause.origin == "automatic"):
            return facts | {"first_unnumbered": not number.prefix and self._surroundings.stands_out(clause.paragraph)}
        opens_scope = scope.clauses[:1] == [clause] and clause.paragraph.container.kind != "cell"
        under_article = parent is not None and bool(parent.marker.word)
        has_text = opening is not Opening.NOTHING or (parent is not None and prose.ends_sentence(parent.text))
        return facts | {
            "opens_late": number.ordinal != 2 or not ((opens_scope and site.following) or opening is Opening.LEAD_IN),
            "first_never_numbered": under_article and not sound_lists,
            "first_unnumbered": under_article and has_text,
        }


def repeats_items(earlier: list[Clause], later: list[Clause]) -> bool:
    """Whether the first two items of one list come again, word for word, at the head of another."""
    texts = [each.text for each in later[:2]]
    return len(set(texts)) == 2 and texts == [each.text for each in earlier[:2]]


def _is_slip(site: Site, item: Break) -> bool:
    """Whether the number is out by only a little, or stands where exactly one is missing."""
    number = site.clause.number
    if item.wrong_prefix:
        pairs = zip(number.prefix, site.siblings.prefix or (), strict=False)
        fills_gap = site.following and site.following.number[1:] == (item.expected + 1, site.siblings.prefix)
        return bool(fills_gap) or sum(abs(shown - due) for shown, due in pairs) <= 1
    repeats_near = item.kind == "duplicate" and site.previous is not None and is_near(site.previous.number, number)
    return repeats_near or abs(number.ordinal - item.expected) < NEAR


def _is_introduced(site: Site, item: Break, previous: Clause | None, opening: Opening) -> bool:
    """Whether a number far from its place comes after words that could bring in another text."""
    is_promised = opening is Opening.NOTHING and previous is not None and prose.is_lead_in(previous.text)
    if is_promised or opening is Opening.LEAD_IN:
        return set(site.clause.number.components) != {1} and rank_of(site.clause) != LIMB
    if item.wrong_prefix:
        return opening in (Opening.CAPTION, Opening.TITLE)
    return opening is Opening.TITLE and site.position <= NEAR


def _interrupts_word_list(site: Site) -> bool:
    """Whether Word's list counts on in order past the clause, or past the sibling before it."""
    near = site.siblings.clauses[max(0, site.position - 2) : site.position + 2]
    return any(
        same_list_level(one, other) and follows(one.number, other.number)
        for one, other in zip(near, near[2:], strict=False)
    )


def _is_parted_by_typed(clause: Clause, earlier: Clause) -> bool:
    """Whether all that parts two items of one Word list is a typed number, which is not set as a parent of theirs."""
    parent = clause.parent
    if parent is None or parent.origin != "typed" or not same_list_level(clause, earlier):
        return False
    return not prose.is_lead_in(parent.text) and not (earlier.parent and set_alike(parent, earlier.parent))


def _has_same_heading(clause: Clause, other: Clause) -> bool:
    own, others = (each.text.partition(")")[0] if each.text[:1] == "(" else each.text for each in (clause, other))
    return bool(clause.marker.word) and clause.role == "clause" and own == others and prose.reads_as_title(own)


def _takes_schedule_number(clause: Clause) -> bool:
    """As 2.1 does in Schedule 2."""
    own = read_core(clause.scope.number) if clause.role == "implied" and clause.scope.number else ()
    return any(number[1:] == clause.number[1:] for number in own)


class TextBetween:
    """The text from the label of an earlier clause up to that of the clause at which a break shows."""

    def __init__(self, earlier: Clause | None, clause: Clause, surroundings: Surroundings) -> None:
        self._clause, self._vocabulary, tree = clause, surroundings.vocabulary, surroundings.tree
        self._between = surroundings.between(earlier, clause)[0 if earlier else -_PARAGRAPHS_BEFORE_A_LIST :]
        start = earlier.paragraph.index if earlier else 0
        boxes = (box for box in tree.text_boxes if start <= box.index < clause.paragraph.index)
        self._lines: list[str] = []
        """The lines in which no label was read: prose, text boxes, and quotations unless they quote whole articles."""
        self._clause_texts = [earlier.text] if earlier else []
        self._cores: dict[Shape, list[str]] = {}
        for paragraph in sorted([*self._between, *boxes], key=BY_INDEX):
            text, label, quoted = visible(paragraph.text), paragraph.label, tree.quoted.get(paragraph.index)
            if paragraph is not clause.paragraph and (other := tree.clause_at(paragraph.index)):
                self._clause_texts.append(other.text)
                self._cores.setdefault(shape_of(other.marker, other.number), []).append(other.marker.core)
            elif (text.strip() or label) and not (quoted and "quoted_heading" in quoted.facts):
                self._lines += (f"{label.display}\t{text}" if label and label.display else text).split("\n")

    def explains(self, item: Break) -> dict[str, object]:
        """The reasons against a break that the gap shows."""
        if item.last_missing is not None:
            return self.lacking(item.expected, item.last_missing)
        clause, number = self._clause, self._clause.number
        outer = list(clause.lineage())[1:]
        if item.wrong_prefix:  # the parent that it names
            is_printed = bool(outer) and self._prints(outer[0], int(number.prefix[-1]))
        elif is_first(number):  # a new parent
            is_printed = any(self._prints(each, int(each.number.ordinal) + 1) for each in outer)
        else:  # a list of its own
            is_printed = self._prints(clause, ceil(number.ordinal) - 1)
        return {"printed_after_all": is_printed, "new_scope": is_first(number) and self._names_scope()}

    def lacking(self, first: int, last: int) -> dict[str, object]:
        """The reasons against a gap from ``first`` to ``last``."""
        clause, lines, vocabulary = self._clause, self._lines, self._vocabulary
        sought = {first, last} if last - first > _MOST_SOUGHT else range(first, last + 1)
        is_typed = clause.origin == "typed"
        is_letter = is_typed and clause.number.family.endswith("Letter") and first > _COMMON_LETTERS
        before, closing = (respell(clause.marker, clause.number, value) for value in (max(first - 1, 1), last))
        *_, above = "", *self._clause_texts[-1:], *lines[:-1]  # after a colon or a heading, a tag stands for a value
        openings = (fold(text[:80]) for text in (*lines, *self._clause_texts[:1]))
        return {
            "printed_after_all": sum(bool(_UNSETTLED_LABEL.match(line)) for line in lines) > last - first
            or all(self._prints(clause, value, range(first, last + 1)) for value in sought),
            "placeholder": is_typed
            and bool(lines)
            and _PLACEHOLDER.match(lines[-1])
            and above.rstrip().endswith((*FULL_STOPS, *SEMICOLONS)),
            # "5-9 Reserved", whether or not its 5 was read as a clause
            "reserved": any(
                vocabulary.finder("reserved").search(text) and fold(closing) in _NUMBERS.findall(text)
                for text in openings
            ),
            "alphabet": is_letter and is_alphabet_gap(before, clause.marker.core, vocabulary),
            "other_alphabet": is_letter and first == last and not vocabulary.recognised,
            "hidden_numbers": any(paragraph.traits & Trait.HIDDEN and paragraph.label for paragraph in self._between),
            "ellipsis": clause.text.startswith(("…", "...")) or (is_typed and any(map(_ELISION.match, lines))),
        }

    def _prints(self, like: Clause, ordinal: int, missing: range | None = None) -> bool:
        """Whether the sibling of ``like`` with this value stands here, spelled oddly or in mid-paragraph."""
        core = respell(like.marker, like.number, ordinal)
        spellings = {core, core.removesuffix(".0"), *_MISPRINTS.get(core, "")}
        is_misprinted = any([each] in self._cores.values() for each in spellings - {core})  # and so a list of one
        if is_misprinted or any(_opens_with(line, like, each) for line, each in product(self._lines, spellings)):
            return True
        # The (b) of "(a) rent and (b) tax" is in a list of its own, and so is the numeral in "(i) rent and (ii) tax".
        around = (missing.start - 1, missing.stop) if missing else (ordinal - 1, ordinal + 1)
        neighbours = [spell_like(like, like.number, value) for value in around if value and rank_of(like) == LIMB]
        label = spell_like(like, like.number, ordinal)
        neighbours += [label.replace(core, "ii")] * (core == "i" and ordinal > 1)
        return any(
            find_marker(text, label, self._vocabulary)
            and not any(find_marker(text, other, self._vocabulary) for other in neighbours)
            for text in (*self._lines, *self._clause_texts)
        )

    def _names_scope(self) -> bool:
        """Whether a line may head a schedule or a part, though it is too long for that or stands in a table."""
        names = self._vocabulary.finder("schedule", "part").search
        return any(
            names(" ".join(line.split(None, 2)[:2])) and not (prose.ends_sentence(line) or starts_small(line))
            for line in self._lines
        )


def _opens_with(line: str, like: Clause, core: str) -> bool:
    """Whether a line opens with the number, whatever its word or punctuation: "3 , 1 Fees", "ARTlCLE 3", "c/ rent"."""
    opening = bare(line[:80]).lstrip(_OPENERS).replace(",", ".")
    after_word = opening.split(None, 1)[1:] if like.marker.word and prose.reads_as_title(line[:80]) else []
    ends = _ENDS_NUMBER if like.marker.word or like.number.prefix else _CLOSES_LABEL
    return any(
        (match := loosely(bare(core)).match(text)) and ends.match(text, match.end()) for text in (opening, *after_word)
    )


def is_alphabet_gap(earlier: str, later: str, vocabulary: Vocabulary) -> bool:
    """Whether one letter follows the other in a way of lettering. I and O look like digits only as capitals."""
    left_out = chr(ord(later[0]) - 1)
    return vocabulary.letters_follow(earlier, later) and left_out not in "io"
