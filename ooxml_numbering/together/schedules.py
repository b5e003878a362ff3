"""The schedules that one file cites, and that no file of its contract is or holds."""

from __future__ import annotations

from collections.abc import Iterator

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.references.typed.resolve import Resolution
from ooxml_numbering.rules.places import finding_at
from ooxml_numbering.rules.references import misdirected
from ooxml_numbering.rules.schedules import missing
from ooxml_numbering.together.contract import Contract, listed
from ooxml_numbering.together.members import Member
from ooxml_numbering.together.naming import CitedNames


def schedule_findings(contract: Contract, member: Member, analysis: Analysis, naming: CitedNames) -> Iterator[Finding]:
    absent = []
    for cited in map(naming.with_series, missing.outermost(naming.schedules)):
        if cited.mention.tentative or (cited.belongs != "here" and not naming.works(cited)):
            continue
        if cited.phrase.scopes:
            absent += [cited] if _lacks_inner(contract, member, cited, naming) else []
            continue
        found = naming.files_of_schedule(cited)
        meant = contract.titled(cited.mention.title)
        if found is not None and len(meant) == 1 and meant[0] not in [file.member for file in found]:
            yield _mistitled(analysis, cited, meant[0])
        elif found == [] and not _is_inside_a_file(contract, cited):
            absent.append(cited)
    if absent and contract.nameless:
        names = ", ".join(dict.fromkeys(f"“{cited.words}”" for cited in absent))
        naming.notes[f"{names} may be in {listed(contract.nameless, 'or')}, which could not be read."] = None
    else:
        yield from missing.findings_for(analysis, absent, "this set of files", contract.series)


def _lacks_inner(contract: Contract, member: Member, cited: Resolution, naming: CitedNames) -> bool:
    """Whether the file that "Annex 3 of Schedule 2" names has no Annex 3, and no other file is that."""
    found = naming.files_of_owner(cited) or []
    target = found[0].member.analysis if len(found) == 1 else None
    if target is None or missing.is_printed(target, cited):
        return False
    return not contract.schedule_files("", cited.mention.lemma, cited.mention.head, "", member)


def _is_inside_a_file(contract: Contract, cited: Resolution) -> bool:
    """Whether it has a heading somewhere. The title of a file of another series is none."""
    for member in contract.members:
        is_its_title = contract.series and member.schedule and member.schedule.lemma == cited.mention.lemma
        if member.analysis and not is_its_title and missing.is_printed(member.analysis, cited):
            return True
    return False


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
