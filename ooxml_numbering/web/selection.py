"""What the user has chosen on the page, as a worker gets it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

from ooxml_numbering.api import compare
from ooxml_numbering.batch.job import Job, reports_together, run
from ooxml_numbering.drafts.comparison import Comparison
from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.model.report import Report
from ooxml_numbering.read.load import NamedBytes


@dataclass(frozen=True, slots=True)
class Selection:
    files: list[Job]
    """The open file, or all the files of its contract."""
    chosen: int = 0
    """The position of the open file among them."""
    repairs: list[str] | None = None

    @property
    def earlier(self) -> str | NamedBytes | None:
        """The open file's earlier draft."""
        against = self.files[self.chosen].against
        return against.source() if against else None

    def report_as_part(self) -> Report | None:
        """The open file's report, if it is checked together with others."""
        if len(self.files) == 1:
            return None
        return reports_together(self.files, self.files[0].settings, lambda job: partial(run, job))[self.chosen]

    def comparison(self) -> Comparison:
        job = self.files[self.chosen]
        if self.earlier is None:
            raise UnreadableDocument("Choose the earlier draft as well.")
        return compare(self.earlier, job.source(), settings=job.settings)
