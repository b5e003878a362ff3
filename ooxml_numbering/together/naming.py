"""Which files the words around one file's references name."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.language.letter_case import in_capitals
from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.references.typed.resolve import Resolution
from ooxml_numbering.rules.schedules.names import series_key, word_before
from ooxml_numbering.together.contract import CitedFile, Contract, listed
from ooxml_numbering.together.members import Member

_REACH = 60


class CitedNames:
    """Gives the files that a name can mean: one for a sound name, and ``None`` if it means the citing file."""

    def __init__(self, contract: Contract, member: Member, analysis: Analysis) -> None:
        self._contract = contract
        self._member = member
        self._analysis = analysis
        self.notes: dict[str, None] = {}
        """On the names that are ambiguous, or mean a file that could not be read."""

    def with_series(self, cited: Resolution) -> Resolution:
        """Read in a contract's light, the "Joint" of "Joint Schedule 2" is no other work, but a series of its own."""
        phrase, vocabulary = cited.phrase, self._analysis.vocabulary
        *_, last = "", *phrase.work.split()
        if vocabulary.lemma(last) in self.lemmas("schedule"):  # paragraph 4 of Joint Schedule 2
            others = self._schedules_in.get(cited.paragraph, ())
            outer = next((each for each in others if 0 < each.phrase.start - phrase.end < _REACH), None)
            if outer is None or outer.phrase.leads == "outside":
                return cited
            phrase = replace(phrase, leads="", work="")
            phrase.name_scope(outer.mention.lemma, outer.mention.head, outer.phrase.start)
            return replace(cited, phrase=phrase, _decision=None)
        return self._without_series(cited)

    def _without_series(self, cited: Resolution) -> Resolution:
        phrase, vocabulary = cited.phrase, self._analysis.vocabulary
        start = phrase.scope_starts[-1] if phrase.scopes else phrase.start
        word, _ = word_before(cited.paragraph.text, start, vocabulary)
        is_schedule = phrase.scopes or cited.mention.lemma in self.lemmas("schedule")
        if not (word and is_schedule and phrase.work.endswith(word) and self._contract.series):
            return cited
        if series_key(word) not in self._contract.series and (in_capitals(word) or word != phrase.work):
            return cited
        return replace(cited, phrase=replace(phrase, leads="", work=""), _decision=None)

    @cached_property
    def schedules(self) -> list[Resolution]:
        return [self._without_series(cited) for cited in self._analysis.typed_references.schedules]

    @cached_property
    def _schedules_in(self) -> dict[Paragraph, list[Resolution]]:
        found: dict[Paragraph, list[Resolution]] = {}
        for cited in self.schedules:
            found.setdefault(cited.paragraph, []).append(cited)
        return found

    def works(self, cited: Resolution) -> list[Member]:
        phrase = cited.phrase
        is_named = phrase.work and (phrase.leads != "here" or self._member.schedule)
        return self._contract.works_named(phrase.work, self._member) if is_named else []

    def files_of_owner(self, cited: Resolution) -> list[CitedFile] | None:
        """Those of the schedule or the work that a number is said to be part of."""
        phrase, works = cited.phrase, self.works(cited)
        if phrase.leads in ("named", "outside") and not works:
            return None
        if phrase.scopes and phrase.scopes[-1][1] and phrase.scopes[-1][0] not in self.lemmas("part"):
            start = phrase.scope_starts[-1]
            own = (each for each in self._schedules_in.get(cited.paragraph, ()) if each.phrase.start == start)
            return self._files_of(cited, start, *phrase.scopes[-1], next((each.mention.title for each in own), ""))
        self._note(phrase.work, works)
        return [CitedFile(work, False) for work in works] or None

    def files_of_schedule(self, cited: Resolution) -> list[CitedFile] | None:
        mention = cited.mention
        return self._files_of(cited, cited.phrase.start, mention.lemma, mention.head, mention.title)

    def _files_of(self, cited: Resolution, start: int, lemma: str, number: str, title: str) -> list[CitedFile] | None:
        contract, own, index = self._contract, self._member.schedule, self._analysis.typed_references.index
        word, is_name = word_before(cited.paragraph.text, start, self._analysis.vocabulary)
        series = series_key(word) if is_name or series_key(word) in contract.series else ""
        found = contract.schedule_files(series, lemma, number, title, self._member)
        inside = index.scopes_named(lemma, number, None)
        if inside and series not in contract.series and not self.works(cited) and not (own and own.lemma == lemma):
            only_holds_its_place = not own and found and not any(map(index.has_clauses, inside))
            if not only_holds_its_place:
                return None
        self._note(f"{word if series else ''} {lemma.capitalize()} {number}".strip(), [file.member for file in found])
        return found

    def _note(self, name: str, members: list[Member]) -> None:
        if len(members) > 1:
            self.notes[f"“{name}” can mean {listed(members, 'or')}, so references to it are not judged."] = None
        elif members and members[0].analysis is None:
            self.notes[f"References to “{name}” are not judged: {members[0].shown} could not be read."] = None

    def lemmas(self, name: str) -> frozenset[str]:
        return self._lemmas[name]

    @cached_property
    def _lemmas(self) -> dict[str, frozenset[str]]:
        vocabulary = self._analysis.vocabulary
        names = ("schedule", "part", "citing_schedule_clause", "citing_statute")
        return {name: frozenset(map(vocabulary.lemma, vocabulary[name])) for name in names}
