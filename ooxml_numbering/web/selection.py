"""What the user has chosen on the page, as a worker gets it, and what the library makes of that."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from ooxml_numbering import api
from ooxml_numbering.analysis import Analysis
from ooxml_numbering.batch.job import Job
from ooxml_numbering.drafts.comparison import Comparison
from ooxml_numbering.edit.fixing import Copy, Request, repaired_file, repaired_files
from ooxml_numbering.edit.repairs import Applied, Left, Repairs
from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.model.report import Report
from ooxml_numbering.read.load import NamedBytes
from ooxml_numbering.read.word.walk import Detail
from ooxml_numbering.together.checking import contract_of, rules_for
from ooxml_numbering.together.contract import Contract


class Repaired(NamedTuple):
    """One file with the user's decisions carried out."""

    name: str
    offered: list[Applied]
    """What is repaired if the user decides nothing."""
    left: list[Left]
    """What the ticked repairs leave, with its choices."""
    decisions: Mapping[str, str]
    done: Repairs | None
    """``None`` if a clause that the user has named is not there."""
    data: bytes | None


@dataclass(frozen=True, slots=True)
class Selection:
    files: list[Job]
    """The open file, or all the files of its contract."""
    chosen: int = 0
    """The position of the open file among them."""
    decisions: Sequence[Mapping[str, str]] = ({},)
    """For each file, by a finding's id, the name of a choice or nothing. Either unticks that finding's repair."""

    @property
    def job(self) -> Job:
        return self.files[self.chosen]

    @property
    def earlier(self) -> str | NamedBytes | None:
        return self.job.against.source() if self.job.against else None

    @property
    def sources(self) -> list[NamedBytes]:
        return [NamedBytes(each.data or b"", each.path) for each in self.files]

    def run(self, task: Callable[[Selection], object], _: Job) -> object:
        return task(self)

    def read(self) -> tuple[Analysis, Contract, Report]:
        """The open file, the contract that it is part of, and its report."""
        analysis = api.analyse(self.job.source(), self.job.settings, detail=Detail.LAYOUT, against=self.earlier)
        analyses: list[Analysis | None] = [analysis if each is self.job else None for each in self.files]
        for position, each in enumerate(self.files):
            with suppress(UnreadableDocument):
                analyses[position] = analyses[position] or api.analyse(each.source(), each.settings)
        contract = contract_of(self.sources, analyses)
        member, together = contract.members[self.chosen], len(self.files) > 1
        report = api.check_analysis(analysis, self.job.path, rules_for(contract, member) if together else None)
        notes = [*self.job.notes, *(contract.conclusions(member) if together else ()), *report.notes]
        return analysis, contract, replace(report, notes=notes)

    def comparison(self) -> Comparison:
        if self.earlier is None:
            raise UnreadableDocument("Choose the earlier draft as well.")
        return api.compare(self.earlier, self.job.source(), settings=self.job.settings)

    def repaired(self) -> list[Repaired]:
        """The preview shows this result, and the download saves it."""
        offered, only, unticked = self._fix(None, {}), set(), set()
        for position, ((repairs, _), decided) in enumerate(zip(offered, self.decisions, strict=True)):
            groups = {each.group for each in repairs.applied if each.finding.id in decided}
            only |= {f"{position}/{each.finding.id}" for some in (repairs.applied, repairs.left) for each in some}
            unticked |= {f"{position}/{each.finding.id}" for each in repairs.applied if each.group in groups}
        ticked = self._fix(only - unticked, {}) if unticked else offered
        choices = {
            f"{position}/{each.finding.id}": name
            for position, (repairs, _) in enumerate(ticked)
            for each in repairs.left
            if (name := self.decisions[position].get(each.finding.id)) and each.choices
        }
        done: Sequence[Copy | tuple[None, None]] = [(None, None)] * len(ticked)
        with suppress(ValueError):
            done = self._fix(only - unticked, choices) if choices else ticked
        return [
            Repaired(job.path, first.repairs.applied, second.repairs.left, decided, *last)
            for job, first, second, decided, last in zip(self.files, offered, ticked, self.decisions, done, strict=True)
        ]

    def _fix(self, only: Collection[str] | None, choices: Mapping[str, str]) -> list[Copy]:
        request = Request(self.job.settings, only=only, choices=choices, comments_on_left=True)
        if len(self.files) == 1:
            return [repaired_file(self.job.source(), request, self.earlier)]
        return repaired_files(self.sources, request, together=True)
