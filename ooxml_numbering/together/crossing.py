"""Follow one file's typed references into the other files of its contract."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.references.typed.lexicon import CITING
from ooxml_numbering.references.typed.resolve import Resolution
from ooxml_numbering.rules.places import finding_at
from ooxml_numbering.rules.references import dangling, misdirected, wording
from ooxml_numbering.rules.schedules import missing
from ooxml_numbering.rules.schedules.names import series_key, word_before
from ooxml_numbering.together.contract import Contract, Home, listed
from ooxml_numbering.together.members import Member

_NOT_OF_THE_CONTRACT = frozenset(
    "is_amended follows_a_source number_cited_elsewhere beside_other_work pinpoints_a_title spoken_of_as_changed "
    "precedes_a_name in_quotation_marks in_revision_history may_be_no_reference printed_unread".split()
)
"""The evidence by which a bare number that a schedule lacks is not the main terms' either."""
_FEW = 3
_NEAR = 20


class Crossing:
    """Making one takes the references that lead to other files out of those that the file's own rules judge."""

    def __init__(self, contract: Contract, member: Member, analysis: Analysis) -> None:
        self._contract = contract
        self._member = member
        self._analysis = analysis
        self._followed: list[tuple[Home, Resolution]] = []
        self._bare: list[tuple[Home, Resolution]] = []
        self._unjudged: dict[str, None] = {}
        typed = analysis.typed_references
        self._cited = typed.all if analysis.tree.clauses else typed.citing(*CITING)
        own = [cited for cited in self._cited if not self._follow_name(cited)]
        own = [cited for cited in own if not self._follow_bare(cited)]
        self._settle_bare()
        self.findings = [*self._clause_findings(), *self._schedule_findings()]
        typed.all = own if typed.all else []
        analysis.notes += self._unjudged

    def _follow_name(self, cited: Resolution) -> bool:
        """Follow a reference that names a schedule or a work. False if it names neither, or only this file."""
        phrase = cited.phrase
        homes = self._homes_of(cited)
        if homes is None:
            return False
        if len(homes) == 1 and (target := homes[0].member.analysis):
            foreign = target.typed_references.resolve_foreign(cited, whole=homes[0].is_whole)
            self._followed.append((homes[0], foreign))
        return bool(homes or phrase.scopes)

    def _homes_of(self, cited: Resolution) -> list[Home] | None:
        """The files that the words around a number name; ``None`` if this file answers for them itself."""
        phrase, contract, member = cited.phrase, self._contract, self._member
        works = None
        if phrase.work and (phrase.leads != "here" or member.schedule):
            works = contract.works_named(phrase.work, member)
            if not works:
                return None
        if phrase.scopes and phrase.scopes[-1][1] and phrase.scopes[-1][0] not in self._part_words:
            lemma, number = phrase.scopes[-1]
            return self._schedule_homes(cited, phrase.scope_starts[-1], lemma, number, "", is_qualified=bool(works))
        if works is None:
            return None
        self._note(phrase.work, works)
        return [Home(work, False) for work in works]

    def _schedule_homes(
        self, cited: Resolution, start: int, lemma: str, number: str, title: str, *, is_qualified: bool
    ) -> list[Home] | None:
        analysis, contract, own = self._analysis, self._contract, self._member.schedule
        word, is_name = word_before(cited.paragraph.text, start, analysis.vocabulary)
        series = series_key(word) if is_name or series_key(word) in contract.series else ""
        homes = contract.homes(series, lemma, number, title, self._member)
        index = analysis.typed_references.index
        inside = index.scopes_named(lemma, number, None)
        if inside and not (series or is_qualified) and not (own and own.lemma == lemma):
            holds_a_place = not own and homes and not any(map(index.has_clauses, inside))
            if not holds_a_place:
                return None
        self._note(f"{word if series else ''} {lemma.capitalize()} {number}".strip(), [home.member for home in homes])
        return homes

    def _follow_bare(self, cited: Resolution) -> bool:
        """A schedule's "Clause 17" is one of the main terms, unless the schedule has it and calls its own so."""
        main, phrase, mention = self._contract.main, cited.phrase, cited.mention.outermost
        if main is None or main is self._member or main.analysis is None:
            return False
        if phrase.leads or phrase.scopes or phrase.direction or mention.is_this or mention.is_relative:
            return False
        facts = cited.decision.facts
        if mention.lemma in self._paragraph_words or (cited.matches and "leaves_the_schedule" not in facts):
            return False
        foreign = main.analysis.typed_references.resolve_foreign(cited)
        if foreign.matches:
            # Where both files have the number, it is sound if either has the heading that it gives.
            if not (cited.matches and misdirected.title_fault(self._analysis, cited) is None and mention.title):
                self._bare.append((Home(main, False), foreign))
            return True
        if cited.matches or not self._member.schedule or not _NOT_OF_THE_CONTRACT.isdisjoint(facts):
            return False
        if cited.reached and "leaves_the_schedule" not in facts and not foreign.reached:
            return False
        if not self._is_contracts_word(main.analysis, cited):
            return False
        self._bare.append((Home(main, False), foreign))
        return True

    def _is_contracts_word(self, main: Analysis, cited: Resolution) -> bool:
        """Whether the keyword is the one for the clauses of the main terms, and not that for statutes."""
        mention, index = cited.mention.outermost, main.typed_references.index
        words = self._words_for_main(main)
        if mention.lemma not in words and (words or mention.lemma in self._lemmas("citing_statute")):
            return False
        numbers = index.read(mention.head)
        return mention.lemma not in self._outside_words or any(index.has_numbers_near(each, _NEAR) for each in numbers)

    def _words_for_main(self, main: Analysis) -> set[str]:
        named = {each.mention.outermost.lemma for home, each in self._followed if home.member.analysis is main}
        return named | main.derived(_own_keywords)

    def _settle_bare(self) -> None:
        """If most bare numbers miss, the schedule was written for other terms than these."""
        hits = {cited.number: bool(cited.matches) for _, cited in self._bare}
        misses = sum(not hit for hit in hits.values())
        if misses > max(_FEW, len(hits) - misses):
            self._unjudged[
                f"Most of the clause numbers that it cites are not in {self._bare[0][0].member.shown}, so they are not "
                "judged. It may have been written for other main terms."
            ] = None
        else:
            self._followed += self._bare

    def _clause_findings(self) -> Iterator[Finding]:
        absent, mistitled = [], []
        for home, cited in sorted(self._followed, key=lambda pair: pair[1].paragraph.index):
            target = home.member.analysis
            assert target is not None
            if faulty := dangling.fault_of(target, cited, home.member.shown):
                absent.append(faulty._replace(key=(home, faulty.key)))
            elif cited.matches and (faulty := misdirected.title_fault(target, cited)):
                mistitled.append(faulty._replace(message=f"{faulty.message.rstrip('.')} of {home.member.shown}."))
        for rule, group in ((dangling.RULE, absent), (misdirected.RULE, mistitled)):
            for finding in wording.findings_for(self._analysis, rule, group):
                # The clauses cited and meant lie in another file, which a finding's places cannot name.
                further = tuple(place for place in finding.related if place.message.startswith("Also"))
                yield replace(finding, related=further, fault=None, advice="Correct the number.")

    def _schedule_findings(self) -> Iterator[Finding]:
        analysis, contract = self._analysis, self._contract
        absent = []
        for cited in analysis.typed_references.schedules:
            mention, phrase = cited.mention, cited.phrase
            is_qualified = bool(phrase.work and contract.works_named(phrase.work, self._member))
            if cited.belongs != "here" and not is_qualified:
                continue
            if phrase.scopes:
                absent += [cited] if self._lacks_inner(cited) else []
                continue
            homes = self._schedule_homes(
                cited, phrase.start, mention.lemma, mention.head, mention.title, is_qualified=is_qualified
            )
            meant = contract.titled(mention.title) if mention.title else []
            if homes is not None and len(meant) == 1 and meant[0] not in [home.member for home in homes]:
                yield self._mistitled(cited, meant[0])
            elif homes == [] and not self._is_somewhere(cited):
                absent.append(cited)
        if absent and contract.nameless:
            names = ", ".join(dict.fromkeys(f"“{cited.words}”" for cited in absent))
            self._unjudged[f"{names} may be in {listed(contract.nameless, 'or')}, which could not be read."] = None
        else:
            yield from missing.findings_for(analysis, absent, "this set of files", contract.series)

    def _lacks_inner(self, cited: Resolution) -> bool:
        """Whether the file that "Annex 3 of Schedule 2" names has no Annex 3, and no other file is that."""
        homes = self._homes_of(cited) or []
        target = homes[0].member.analysis if len(homes) == 1 else None
        if target is None or missing.is_printed(target, cited):
            return False
        return not self._contract.homes("", cited.mention.lemma, cited.mention.head, "", self._member)

    def _is_somewhere(self, cited: Resolution) -> bool:
        """Whether it has a heading inside some file. One that is a file of another series does not count."""
        for member in self._contract.members:
            is_its_title = member.schedule and member.schedule.lemma == cited.mention.lemma and self._contract.series
            if member.analysis and not is_its_title and missing.is_printed(member.analysis, cited):
                return True
        return False

    def _mistitled(self, cited: Resolution, meant: Member) -> Finding:
        assert meant.schedule is not None
        mention = cited.mention
        return finding_at(
            self._analysis,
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

    def _note(self, name: str, members: list[Member]) -> None:
        if len(members) > 1:
            self._unjudged[f"“{name}” can mean {listed(members, 'or')}, so references to it are not judged."] = None
        elif members and members[0].analysis is None:
            self._unjudged[f"References to “{name}” are not judged: {members[0].shown} could not be read."] = None

    def _lemmas(self, name: str) -> frozenset[str]:
        vocabulary = self._analysis.vocabulary
        return frozenset(map(vocabulary.lemma, vocabulary[name]))

    @cached_property
    def _part_words(self) -> frozenset[str]:
        return self._lemmas("part")

    @cached_property
    def _paragraph_words(self) -> frozenset[str]:
        return self._lemmas("citing_schedule_clause")

    @cached_property
    def _outside_words(self) -> set[str]:
        """The keywords with which the file cites works that are no part of the contract."""
        named = (cited for cited in self._cited if cited.phrase.leads == "outside")
        works = self._contract.works_named
        return {cited.mention.outermost.lemma for cited in named if not works(cited.phrase.work, self._member)}


def _own_keywords(analysis: Analysis) -> set[str]:
    """The words with which a document heads or cites the clauses of its body."""
    typed = analysis.typed_references
    cited = (each for each in typed.all if each.target and not each.phrase.scopes)
    return typed.index.label_words | {each.mention.outermost.lemma for each in cited}
