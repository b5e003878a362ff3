"""Work out what each file of a contract is: from its title first, and from its name second."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from typing import Any

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.language.letter_case import in_capitals
from ooxml_numbering.numbers.markers import MarkerGrammar
from ooxml_numbering.references.fit import stems
from ooxml_numbering.rules.schedules import names

_NAMING_LINES = 4
_LONGEST_NAME = 12  # words


@dataclass(slots=True, eq=False)
class Member:
    """One file of the contract."""

    path: str | None
    shown: str
    """How notes and messages name the file."""
    analysis: Analysis | None
    """``None`` if it could not be read."""
    schedule: names.ScheduleName | None = None
    source: str = ""
    """What told that it is that schedule: ``title``, ``header`` or ``file name``."""
    titles: list[str] = field(default_factory=list)
    """The lines by which other files may cite it."""
    references: Any = None
    """Those that lead into the other files, once ``references_of`` has followed them."""

    def answers_to(self, work: str, *, by_file_name: bool) -> bool:
        """Whether a title holds the words of a cited name in their order, or has them as its initials."""
        wanted = stems(work)
        for title in [names.file_words(self.path)] if by_file_name else self.titles:
            words = iter(stems(title))
            initials = "".join(word[0] for word in title.split()).casefold()
            is_acronym = in_capitals(work) and work.casefold() == initials
            if is_acronym or (wanted and all(stem in words for stem in wanted)):
                return True
        return False


def identify(position: int, path: str | None, analysis: Analysis | None, markers: MarkerGrammar) -> Member:
    """``markers`` reads the name of a file that could not be read itself."""
    member = Member(path, os.path.basename(path) if path else f"file {position + 1}", analysis)
    by_file = names.name_by_file(path, analysis.markers if analysis else markers) or names.name_by_file(path, markers)
    found = {"file name": by_file}
    if analysis:
        lines = [*names.title_lines(analysis)[:_NAMING_LINES], *names.header_lines(analysis)[:_NAMING_LINES]]
        member.titles = [line for line in lines if len(line.split()) <= _LONGEST_NAME]
        found = {"title": names.name_by_title(analysis), "header": names.name_by_header(analysis)}
        # "Agreement with Schedule 1.docx" has its schedule inside, after clauses of its own.
        index, has_clauses = analysis.typed_references.index, analysis.tree.scopes[0].clauses
        if by_file and not (has_clauses and index.scopes_named(by_file.lemma, by_file.number, None)):
            found["file name"] = by_file._replace(title=next(iter(member.titles), ""))  # its words are anybody's
    member.source, member.schedule = next((each for each in found.items() if each[1]), ("", None))
    return member
