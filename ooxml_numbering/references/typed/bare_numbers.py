"""Read a reference that has no keyword: "subject to 3 (Secrecy)", "as set out in 9.2.1", "in (a) above"."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ooxml_numbering.language.letter_case import starts_small
from ooxml_numbering.references.typed.grammar import MentionGrammar
from ooxml_numbering.references.typed.lexicon import Word
from ooxml_numbering.references.typed.mentions import Phrase

_LEADS = frozenset({"reference_lead", "reference_subject", "reference_in"})
_BETWEEN_MEMBERS = frozenset(",;[])")
_LINE_OPENERS = frozenset(("", "\n", "\t", ":", "(", "•", "-", "–"))
_REACH = 300


class BareNumbers:
    """A number with no keyword is a reference only where the words beside it show that it is one."""

    def __init__(self, grammar: MentionGrammar, is_heading: Callable[[str], bool]) -> None:
        self._grammar = grammar
        self._lexicon = grammar.lexicon
        self._is_heading = is_heading

    def read(self, text: str, position: int, latest: Sequence[Phrase]) -> Phrase | None:
        """The reference that opens with the number at this position. ``latest`` are the paragraph's last."""
        before = self._lexicon.before(text, position)
        is_led = not before.lists.isdisjoint(_LEADS) and "reference_range" not in before.lists  # "rises to 2.5"
        is_listed = before.text in _BETWEEN_MEMBERS or "reference_joiner" in before.lists
        if not (is_led or (text[position] != "(" and (is_listed or before.text in _LINE_OPENERS))):
            return None
        earlier = max(latest, key=lambda each: (each.end <= position, each.end)) if latest else None
        member = self._lexicon.before(text, before.start) if is_listed else None
        if member and member.text[-1:].isdecimal() and (earlier is None or earlier.end != member.end):
            return None  # "Topology 13.01 or 13.02"
        if earlier and (position - earlier.end > _REACH or ". " in text[earlier.end : position] or not is_listed):
            earlier = None
        announcer = self._announcer(text, before)
        keyword = announcer or (earlier.mentions[-1].word if earlier else "")
        phrase = self._grammar.read_bare(text, position, keyword)
        if phrase is None:
            return None
        first, last = phrase.mentions[0], phrase.mentions[-1]
        if not first.head:
            return phrase if phrase.direction or last.holder else None
        if earlier:  # a list that an aside broke off goes on
            phrase.lead_as(earlier)
        if first.title and self._is_heading(first.title):
            return phrase
        is_shaped = "." in first.head or bool(first.limbs)
        if first.tentative or not self._grammar.ends_number(text, last):
            return None
        if announcer or (earlier and is_shaped and "." in earlier.mentions[-1].head):
            return phrase
        if not (is_led and (is_shaped or phrase.direction)) or phrase.leads in ("named", "outside"):
            return None
        is_no_amount = first.head.count(".") > 1 or first.limbs  # as 9.2.1 and 9.2(a) are not
        first.tentative = not (" " in before.text or phrase.says_where or is_no_amount)
        return phrase

    def _announcer(self, text: str, colon: Word) -> str:
        """The "Clauses" of "The following Clauses survive: 3.2, 6 and 7"."""
        if colon.text != ":":
            return ""
        sentence = text[max(0, colon.start - _REACH) : colon.start].rpartition(". ")[2]
        for word in self._lexicon.vocabulary.finder("citing_several").finditer(sentence):
            if starts_small(following := self._lexicon.at(sentence, word.end()).text) or not following:
                return word[0]
        return ""
