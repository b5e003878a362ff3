"""Work out what each file of a contract is: from its title first, and from its name second."""

from __future__ import annotations

import os
from dataclasses import dataclass, field

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.language.letter_case import in_capitals
from ooxml_numbering.numbers.markers import MarkerGrammar
from ooxml_numbering.references.fit import stems
from ooxml_numbering.rules.schedules.names import (
    ScheduleName,
    file_words,
    header_lines,
    name_by_file,
    name_by_header,
    name_by_title,
    title_lines,
)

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
    schedule: ScheduleName | None = None
    source: str = ""
    """What told that it is that schedule: ``title``, ``header`` or ``file name``."""
    titles: list[str] = field(default_factory=list)
    """The lines by which other files may cite it."""

    def answers_to(self, work: str, *, by_file_name: bool) -> bool:
        """Whether a title holds the words of a cited name in their order, or has them as its initials."""
        wanted = stems(work)
        for title in [file_words(self.path)] if by_file_name else self.titles:
            words = iter(stems(title))
            initials = "".join(word[0] for word in title.split()).casefold()
            is_acronym = in_capitals(work) and work.casefold() == initials
            if is_acronym or (wanted and all(stem in words for stem in wanted)):
                return True
        return False


def identify(position: int, path: str | None, analysis: Analysis | None, markers: MarkerGrammar) -> Member:
    """``markers`` reads the name of a file that could not be read itself."""
    member = Member(path, os.path.basename(path) if path else f"file {position + 1}", analysis)
    names = [
        ("file name", name_by_file(path, analysis.markers if analysis else markers) or name_by_file(path, markers))
    ]
    if analysis:
        lines = [*title_lines(analysis)[:_NAMING_LINES], *header_lines(analysis)[:_NAMING_LINES]]
        member.titles = [line for line in lines if len(line.split()) <= _LONGEST_NAME]
        # "Agreement with Schedule 1.docx" has its schedule inside, after clauses of its own.
        if _is_whole_contract(analysis, names[0][1]):
            names.clear()
        names[:0] = [("title", name_by_title(analysis)), ("header", name_by_header(analysis))]
    found = [(source, name) for source, name in names if name]
    if found:
        member.source, member.schedule = found[0]
        if member.source == "file name" and analysis:  # its other words are anybody's, and no series
            member.schedule = member.schedule._replace(title=next(iter(member.titles), ""))
    return member


def _is_whole_contract(analysis: Analysis, name: ScheduleName | None) -> bool:
    index = analysis.typed_references.index
    return bool(name and analysis.tree.scopes[0].clauses and index.scopes_named(name.lemma, name.number, None))
