"""Follow one file's typed references into the other files of its contract."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.references.typed.clause_index import title_key
from ooxml_numbering.references.typed.lexicon import CITING
from ooxml_numbering.references.typed.resolve import Resolution
from ooxml_numbering.rules.references import dangling, misdirected, wording
from ooxml_numbering.together.contract import CitedFile, Contract
from ooxml_numbering.together.members import Member
from ooxml_numbering.together.naming import CitedNames

_NOT_OF_THE_CONTRACT = frozenset(
    "is_amended follows_a_source number_cited_elsewhere beside_other_work pinpoints_a_title spoken_of_as_changed "
    "precedes_a_name in_quotation_marks in_revision_history may_be_no_reference printed_unread".split()
)
"""The evidence by which a bare number that a schedule lacks is not the main terms' either."""
_FEW, _NEAR = 3, 20


class CrossFileReferences(CitedNames):
    """Making one takes the references that lead to other files out of those that the file's own rules judge."""

    def __init__(self, contract: Contract, member: Member, analysis: Analysis) -> None:
        super().__init__(contract, member, analysis)
        self.followed: list[tuple[CitedFile, Resolution]] = []
        self._bare: list[tuple[CitedFile, Resolution]] = []
        typed = analysis.typed_references
        self._cited = typed.all if analysis.tree.clauses else typed.citing(*CITING)
        own = [cited for cited in self._cited if not self._follow_name(cited)]
        own = [cited for cited in own if not self._follow_bare(cited)]
        self._settle_bare()
        self.findings = [*self._clause_findings(), *self._schedule_findings()]
        typed.all = own if typed.all else []
        analysis.notes += self._notes

    def _follow_name(self, cited: Resolution) -> bool:
        """Follow a reference that names a schedule or a work. False if it names neither, or only this file."""
        cited = self._with_series(cited)
        found = self._files_of_owner(cited)
        if found and len(found) == 1 and (target := found[0].member.analysis):
            self.followed.append((found[0], target.typed_references.resolve_foreign(cited, whole=found[0].is_whole)))
        return found is not None

    def _follow_bare(self, cited: Resolution) -> bool:
        """A schedule's "Clause 17" is one of the main terms, unless the schedule has it and calls its own so."""
        main, phrase, mention = self._contract.main, cited.phrase, cited.mention.outermost
        if main is None or main is self._member or main.analysis is None:
            return False
        if phrase.leads or phrase.scopes or phrase.direction or mention.is_this or mention.is_relative:
            return False
        title, own_index = title_key(mention.title), self._analysis.typed_references.index
        has_own_title = title and any(own_index.heading(clause) == title for clause in cited.matches)
        if has_own_title or mention.lemma in self._lemmas("citing_schedule_clause"):
            return False
        facts, index = cited.decision.facts, main.analysis.typed_references.index
        if cited.matches and "leaves_the_schedule" not in facts and not index.headed(index.instruments, title):
            return False
        foreign = main.analysis.typed_references.resolve_foreign(cited)
        if not foreign.matches:
            if cited.matches or not self._member.schedule or not _NOT_OF_THE_CONTRACT.isdisjoint(facts):
                return False
            stays = cited.reached and "leaves_the_schedule" not in facts and not foreign.reached
            if stays or not self._is_contracts_word(main.analysis, cited):
                return False
        self._bare.append((CitedFile(main, False), foreign))
        return True

    def _is_contracts_word(self, main: Analysis, cited: Resolution) -> bool:
        """Whether the keyword is the one for the clauses of the main terms, and not that for statutes."""
        mention, index = cited.mention.outermost, main.typed_references.index
        words = {each.mention.outermost.lemma for file, each in self.followed if file.member.analysis is main}
        words |= main.derived(_own_keywords)
        if mention.lemma not in words and (words or mention.lemma in self._lemmas("citing_statute")):
            return False
        is_near = (index.has_numbers_near(each, mention.lemma, _NEAR) for each in index.read(mention.head))
        return mention.lemma not in self._outside_words or any(is_near)

    def _settle_bare(self) -> None:
        """If most bare numbers miss, the schedule was written for other terms than these."""
        hits = {cited.number: bool(cited.matches) for _, cited in self._bare}
        misses = sum(not hit for hit in hits.values())
        if misses > max(_FEW, len(hits) - misses):
            most = f"Most of the clause numbers that it cites are not in {self._bare[0][0].member.shown}"
            self._notes[f"{most}, so they are not judged. It may have been written for other main terms."] = None
        else:
            self.followed += self._bare

    def _clause_findings(self) -> Iterator[Finding]:
        absent, mistitled = [], []
        for file, cited in sorted(self.followed, key=lambda pair: pair[1].paragraph.index):
            target = file.member.analysis
            assert target is not None
            if faulty := dangling.fault_of(target, cited, file.member.shown):
                absent.append(faulty._replace(key=(file, faulty.key)))
            elif cited.matches and (faulty := misdirected.title_fault(target, cited)):
                mistitled.append(faulty._replace(message=f"{faulty.message.rstrip('.')} of {file.member.shown}."))
        for rule, group in ((dangling.RULE, absent), (misdirected.RULE, mistitled)):
            for finding in wording.findings_for(self._analysis, rule, group):
                # The clauses cited and meant lie in another file, which a finding's places cannot name.
                further = tuple(place for place in finding.related if place.same_fault)
                yield replace(finding, related=further, fault=None, advice="Correct the number.")

    @cached_property
    def _outside_words(self) -> set[str]:
        """The keywords with which the file cites works that are no part of the contract."""
        named = (cited for cited in self._cited if cited.phrase.leads == "outside")
        return {cited.mention.outermost.lemma for cited in named if not self._works(cited)}


def _own_keywords(analysis: Analysis) -> set[str]:
    """The words with which a document heads or cites the clauses of its body."""
    typed = analysis.typed_references
    cited = (each for each in typed.all if each.target and not each.phrase.scopes)
    return typed.index.label_words | {each.mention.outermost.lemma for each in cited}
