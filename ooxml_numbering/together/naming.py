"""Which files the words around one file's references name, and which of the schedules so named are missing."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import chain

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.language.letter_case import in_capitals
from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.references.typed.resolve import Resolution
from ooxml_numbering.rules.places import finding_at
from ooxml_numbering.rules.references import misdirected
from ooxml_numbering.rules.schedules import missing
from ooxml_numbering.rules.schedules.names import series_key, word_before
from ooxml_numbering.together.contract import CitedFile, Contract, listed
from ooxml_numbering.together.members import Member

_REACH = 60


class CitedNames:
    """Gives the files that a name can mean: one for a sound name, and ``None`` if it means the citing file."""

    def __init__(self, contract: Contract, member: Member, analysis: Analysis) -> None:
        self._contract, self._member, self._analysis = contract, member, analysis
        self._notes: dict[str, None] = {}
        vocabulary = analysis.vocabulary
        self._lemmas = cache(lambda name: frozenset(map(vocabulary.lemma, vocabulary[name])))
        self._schedules_in: dict[Paragraph, list[Resolution]] = {}
        for cited in analysis.typed_references.schedules:
            self._schedules_in.setdefault(cited.paragraph, []).append(self._without_series(cited))

    def _with_series(self, cited: Resolution) -> Resolution:
        """Read in a contract's light, the "Joint" of "Joint Schedule 2" is no other work, but a series of its own."""
        phrase, vocabulary = cited.phrase, self._analysis.vocabulary
        *_, last = "", *phrase.work.split()
        if vocabulary.lemma(last) in self._lemmas("schedule"):  # paragraph 4 of Joint Schedule 2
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
        is_schedule = phrase.scopes or cited.mention.lemma in self._lemmas("schedule")
        if not (word and is_schedule and phrase.work.endswith(word) and self._contract.series):
            return cited
        if series_key(word) not in self._contract.series and (in_capitals(word) or word != phrase.work):
            return cited
        return replace(cited, phrase=replace(phrase, leads="", work=""), _decision=None)

    def _works(self, cited: Resolution) -> list[Member]:
        phrase = cited.phrase
        is_named = phrase.work and (phrase.leads != "here" or self._member.schedule)
        return self._contract.works_named(phrase.work, self._member) if is_named else []

    def _files_of_owner(self, cited: Resolution) -> list[CitedFile] | None:
        """Those of the schedule or the work that a number is said to be part of."""
        phrase, works = cited.phrase, self._works(cited)
        if phrase.leads in ("named", "outside") and not works:
            return None
        if phrase.scopes and phrase.scopes[-1][1] and phrase.scopes[-1][0] not in self._lemmas("part"):
            start = phrase.scope_starts[-1]
            own = (each for each in self._schedules_in.get(cited.paragraph, ()) if each.phrase.start == start)
            return self._files_of(cited, start, *phrase.scopes[-1], next((each.mention.title for each in own), ""))
        self._note(phrase.work, works)
        return [CitedFile(work, False) for work in works] or None

    def _files_of(self, cited: Resolution, start: int, lemma: str, number: str, title: str) -> list[CitedFile] | None:
        contract, own, index = self._contract, self._member.schedule, self._analysis.typed_references.index
        word, is_name = word_before(cited.paragraph.text, start, self._analysis.vocabulary)
        series = series_key(word) if is_name or series_key(word) in contract.series else ""
        found = contract.schedule_files(series, lemma, number, title, self._member)
        inside = index.scopes_named(lemma, number, None)
        if inside and series not in contract.series and not self._works(cited) and not (own and own.lemma == lemma):
            only_holds_its_place = not own and found and not any(map(index.has_clauses, inside))
            if not only_holds_its_place:
                return None
        self._note(f"{word if series else ''} {lemma.capitalize()} {number}".strip(), [file.member for file in found])
        return found

    def _note(self, name: str, members: list[Member]) -> None:
        if len(members) > 1:
            self._notes[f"“{name}” can mean {listed(members, 'or')}, so references to it are not judged."] = None
        elif members and members[0].analysis is None:
            self._notes[f"References to “{name}” are not judged: {members[0].shown} could not be read."] = None

    def _schedule_findings(self) -> Iterator[Finding]:
        """On the schedules that are cited with another's title, or that no file of the contract is or holds."""
        contract, absent = self._contract, []
        for cited in map(self._with_series, missing.outermost(list(chain(*self._schedules_in.values())))):
            mention = cited.mention
            if mention.tentative or (cited.belongs != "here" and not self._works(cited)):
                continue
            if cited.phrase.scopes:
                absent += [cited] if self._lacks_inner(cited) else []
                continue
            found = self._files_of(cited, cited.phrase.start, mention.lemma, mention.head, mention.title)
            meant = contract.titled(mention.title)
            if found is not None and len(meant) == 1 and meant[0] not in [file.member for file in found]:
                yield _mistitled(self._analysis, cited, meant[0])
            elif found == [] and not any(self._has_heading(member, cited) for member in contract.members):
                absent.append(cited)
        if absent and (unread := [member for member in contract.others if member.analysis is None]):
            names = ", ".join(dict.fromkeys(f"“{cited.words}”" for cited in absent))
            self._notes[f"{names} may be in {listed(unread, 'or')}, which could not be read."] = None
        else:
            yield from missing.findings_for(self._analysis, absent, "this set of files", contract.series)

    def _lacks_inner(self, cited: Resolution) -> bool:
        """Whether the file that "Annex 3 of Schedule 2" names has no Annex 3, and no other file is that."""
        found = self._files_of_owner(cited) or []
        if len(found) != 1 or (target := found[0].member.analysis) is None or missing.is_printed(target, cited):
            return False
        return not self._contract.schedule_files("", cited.mention.lemma, cited.mention.head, "", self._member)

    def _has_heading(self, member: Member, cited: Resolution) -> bool:
        """The title of a file of another series is none."""
        is_its_title = self._contract.series and member.schedule and member.schedule.lemma == cited.mention.lemma
        return bool(member.analysis and not is_its_title and missing.is_printed(member.analysis, cited))


def _mistitled(analysis: Analysis, cited: Resolution, meant: Member) -> Finding:
    assert meant.schedule is not None
    mention = cited.mention
    return finding_at(
        analysis,
        cited.paragraph,
        (mention.opening, mention.closing),
        type=misdirected.RULE.name,
        severity=misdirected.RULE.severity,
        label=cited.number,
        expected=meant.schedule.number,
        message=f"“{cited.words} ({mention.title})” gives the title of {meant.schedule.printed}, in {meant.shown}.",
        cause="The schedules were renumbered after the reference was typed.",
        advice="Correct the schedule's name.",
    )
