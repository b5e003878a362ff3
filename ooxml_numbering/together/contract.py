"""The files of one contract, and which of them a name means. An ambiguous name means none."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.references.fit import stems
from ooxml_numbering.references.typed.clause_index import title_key
from ooxml_numbering.rules.schedules.names import ScheduleName, file_words, series_key
from ooxml_numbering.together.members import Member


class CitedFile(NamedTuple):
    """A file that is, or holds, what a reference names."""

    member: Member
    is_whole: bool
    """Whether it is the whole file, and not a schedule inside it."""


class Contract:
    def __init__(self, members: list[Member]) -> None:
        self.members = members
        self.schedules = [(member, member.schedule) for member in members if member.schedule]
        self.others = [member for member in members if member.schedule is None]
        """The main terms, and such files as an order form."""
        numbers = Counter(name[1:3] for _, name in self.schedules)
        names = (name for member, name in self.schedules if member.source != "file name" or numbers[name[1:3]] > 1)
        self.series = frozenset(series_key(name.series) for name in names if name.series)
        """The keys of the series that titles give. A word in a file's name is one only if it tells two files apart."""
        evidence = {member: self._evidence(member) for member in self.others}
        self._main_candidates = [member for member in self.others if evidence[member] == max(evidence.values())]
        self.main = self._main_candidates[0] if len(self._main_candidates) == 1 else None
        self.works_named = cache(self._works_named)

    def _evidence(self, member: Member) -> tuple[object, ...]:
        """The evidence that a file is the main terms, the weightiest first. One that was not read may be, too."""
        analysis = member.analysis or next((each.analysis for each in self.members if each.analysis), None)
        if analysis is None:
            return ()
        is_main, is_contract = analysis.vocabulary.finder("main_terms"), analysis.vocabulary.finder("contract_title")
        name, titles = file_words(member.path), member.titles[:2]
        cites_schedules = member.analysis is not None and any(
            self._files_named("", cited.mention.lemma, cited.mention.head, analysis)
            for cited in analysis.typed_references.schedules
        )
        return (
            member.analysis is None or bool(analysis.tree.clauses),
            any(map(is_main.search, titles)),
            bool(is_main.search(name)),
            any(map(is_contract.search, titles)),
            cites_schedules,
            bool(is_contract.search(name)),
        )

    def _works_named(self, work: str, citing: Member) -> list[Member]:
        """The files that "of the Core Terms" can mean."""
        assert citing.analysis is not None
        vocabulary, main, wanted = citing.analysis.vocabulary, self.main, stems(work)
        # To a schedule, a plain "the Agreement" is the main terms, whatever they call themselves.
        if citing.schedule and any(wanted == stems(word) for word in vocabulary["contract_title"]):
            return self._main_candidates
        others = [member for member in self.others if member is not citing]
        found = [member for member in others if member.answers_to(work, by_file_name=False)]
        found = found or [member for member in others if member.answers_to(work, by_file_name=True)]
        if exact := [member for member in found if wanted in map(stems, member.titles)]:
            return exact
        is_usual = any(wanted == stems(words) for words in vocabulary["main_body"])
        return found or ([main] if main and main is not citing and is_usual else [])

    def schedule_files(self, series: str, lemma: str, number: str, title: str, citing: Member) -> list[CitedFile]:
        """Where the schedule so cited can be. The citing file's own schedules are for the caller to try first."""
        assert citing.analysis is not None
        # "Schedule J1" is short for Joint Schedule 1.
        short = [each for each in self.series if not series and number[1:].isdecimal() and each[0] == number[0].lower()]
        files = self._files_named(short[0], lemma, number[1:], citing.analysis) if len(short) == 1 else []
        files = files or self._files_named(series, lemma, number, citing.analysis)
        if citing in files and not series:
            return [CitedFile(citing, True)]
        if len(files) > 1 and title:
            files = [member for member in files if member in self.titled(title)] or files
        found = [CitedFile(member, True) for member in files]
        for member in () if series else self.others:
            index = member.analysis.typed_references.index if member.analysis else None
            # A page that only holds the place of a separate file does not count.
            if index and any(index.has_clauses(each) or not files for each in index.scopes_named(lemma, number, None)):
                found.append(CitedFile(member, False))
        return found

    def titled(self, title: str) -> list[Member]:
        return [member for member, name in self.schedules if name.title and title_key(name.title) == title_key(title)]

    def _files_named(self, series: str, lemma: str, number: str, analysis: Analysis) -> list[Member]:
        key = analysis.typed_references.index.key
        alike = [(each, own) for each, own in self.schedules if own.lemma == lemma and key(own.number) == key(number)]
        exact = [member for member, name in alike if self._series_of(name) == series]
        return exact or [member for member, name in alike if not (series and self._series_of(name))]

    def _series_of(self, name: ScheduleName) -> str:
        return key if (key := series_key(name.series)) in self.series else ""

    def conclusions(self, member: Member) -> Iterator[str]:
        """What was concluded about a file, for its report."""
        if name := member.schedule:
            yield f"Read as {name.printed} of the contract, by its {member.source}."
            alike = (each for each, other in self.schedules if self._key(other) == self._key(name))
            if namesakes := [each for each in alike if each is not member]:
                yield f"The same name is given by {listed(namesakes)}, so references to it are not judged."
            if not self._main_candidates:
                yield "No file reads as the main terms, so references to their clauses are not judged."
        elif member is self.main:
            yield f"Read as the main terms (“{member.titles[0]}”)." if member.titles else "Read as the main terms."
        elif self.main:
            yield f"Read as neither the main terms, which are {self.main.shown}, nor a numbered schedule."
        if self.main is None and self._main_candidates:
            yield (
                f"The main terms may be {listed(self._main_candidates, 'or')}, so references to their clauses are "
                "judged only where they name the file's title."
            )

    def _key(self, name: ScheduleName) -> tuple[str, str, str]:
        return self._series_of(name), name.lemma, name.number.casefold()


def listed(members: Iterable[Member], joiner: str = "and") -> str:
    *rest, last = dict.fromkeys(member.shown for member in members)
    return f"{', '.join(rest)} {joiner} {last}" if rest else last
