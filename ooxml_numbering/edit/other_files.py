"""The references that lead from one file of a run into another."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.api import analyse
from ooxml_numbering.drafts.references import Reference, as_far_as_it_leads, typed_reference
from ooxml_numbering.edit.version import EditableDocument
from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.read.load import Source, path_of
from ooxml_numbering.references.lookups import by_key
from ooxml_numbering.rules.registry import run_rules
from ooxml_numbering.settings import Settings
from ooxml_numbering.together.checking import contract_of, references_of, rules_for
from ooxml_numbering.together.contract import Contract
from ooxml_numbering.together.members import Member


@dataclass
class OpenContract:
    """One file, or several that may cite each other."""

    editable: dict[int, EditableDocument]
    """By its position among the sources, each Word file."""
    findings: dict[int, list[Finding]] = field(default_factory=dict)
    leaving: dict[int, list[Reference]] = field(default_factory=dict)
    """By the Word file in which they stand, the references to other files."""
    read_only: list[Reference] = field(default_factory=list)
    """Those that stand in files which cannot be changed, and are therefore in doubt."""
    unchanged: dict[Clause, Clause] = field(default_factory=dict)
    """The clauses of those files, each as its own successor."""


def open_contract(
    sources: Sequence[Source],
    open_word: Callable[[Source], EditableDocument],
    settings: Settings | None,
    *,
    together: bool,
) -> OpenContract:
    """Raises ``UnreadableDocument`` if any file cannot be read, since it may cite the others."""
    editable, analyses = {}, []
    for position, source in enumerate(sources):
        with suppress(UnreadableDocument):
            editable[position] = open_word(source)
        try:
            analyses.append(editable[position].opened.analysis if position in editable else analyse(source, settings))
        except UnreadableDocument as error:
            name = path_of(source) or "A file"
            raise UnreadableDocument(f"{name} may cite the others, and is unreadable. {error}") from error
    contract, opened = contract_of(sources, analyses), OpenContract(editable)
    for position in editable:
        rules = rules_for(contract, contract.members[position]) if together else None
        opened.findings[position] = run_rules(analyses[position], rules)
    for position, member in enumerate(contract.members):
        leaving = [reference for reference, _ in _leaving(contract, member, together)]
        if position in editable:
            opened.leaving[position] = leaving
        else:
            doubt = f"It stands in {member.shown}, which cannot be changed."
            opened.read_only += [replace(each, doubt=doubt) for each in leaving]
            opened.unchanged |= {clause: clause for clause in analyses[position].tree.clauses}
    return opened


def linked_files(sources: Sequence[Source], settings: Settings | None) -> Iterator[list[int]]:
    """The positions of the files that cite each other, group by group. Only files of one folder are taken to."""
    folders = by_key((os.path.dirname(path_of(source) or ""), position) for position, source in enumerate(sources))
    for positions in [each for each in folders.values() if each[1:]]:
        analyses: list[Analysis | None] = [None] * len(positions)
        for at, position in enumerate(positions):
            with suppress(UnreadableDocument):
                analyses[at] = analyse(sources[position], settings)
        contract = contract_of([sources[each] for each in positions], analyses)
        groups = {member: [position] for member, position in zip(contract.members, positions, strict=True)}
        members = dict(zip(positions, contract.members, strict=True))
        for member in contract.members:
            for cited in {other for _, other in _leaving(contract, member, together=False)}:
                joined = sorted({*groups[member], *groups[cited]})
                groups |= {members[position]: joined for position in joined}
        yield from {each[0]: each for each in groups.values() if each[1:]}.values()


def _leaving(contract: Contract, member: Member, together: bool) -> Iterator[tuple[Reference, Member]]:
    """A file's references to the others. Without ``together``, a schedule's bare "Clause 17" is in doubt."""
    found = member.analysis and references_of(contract, member)
    for file, cited in found.followed if found else ():
        is_named = together or bool(cited.phrase.work or cited.phrase.scopes or file.is_whole)
        cited = as_far_as_it_leads(cited)
        if file.member.analysis and file.member is not member and cited.matches and (is_named or member.schedule):
            reference = typed_reference(file.member.analysis, cited)
            doubt = "" if is_named else f"It stands in {member.shown}, which may or may not belong to this contract."
            yield replace(reference, doubt=reference.doubt or doubt), file.member
