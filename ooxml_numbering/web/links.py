"""What the words of the open file lead to: clauses and definitions, in it or in another file of its contract."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.api import outline_of
from ooxml_numbering.model.document import MAIN_PART, Paragraph
from ooxml_numbering.terms.definitions import Definition
from ooxml_numbering.terms.index import Key
from ooxml_numbering.together.checking import references_of
from ooxml_numbering.together.contract import Contract
from ooxml_numbering.view.clauses import ClauseView
from ooxml_numbering.view.glossary import Term
from ooxml_numbering.view.links import Cite, cite_of, find_cites
from ooxml_numbering.view.references import Reference, read_references


class WebLink(NamedTuple):
    paragraph: Paragraph
    span: tuple[int, int]
    target: Paragraph
    kind: str
    file: int | None
    """The position of the file that has the target, if that is another."""


def links_in(analysis: Analysis, contract: Contract) -> Iterator[WebLink]:
    """A term is explained by its own schedule if that defines it, or else by the first file that does."""
    files = [(None, analysis, analysis.derived(find_cites)), *_other_files(analysis, contract)]
    terms, defined = analysis.terms, dict[Key, tuple[int | None, Definition]]()
    for position, file, cites in files:
        for paragraph, link, clause in cites:
            if clause:
                yield WebLink(paragraph, (link.start, link.end), clause.paragraph, "cites", position)
        for first, *_ in file.terms.defined.values() if file.definitions.are_read else ():
            defined.setdefault(terms.key(first.term), (position, first))
    for key, uses in terms.uses_of(first.term for _, first in defined.values()).items():
        own = {terms.instrument(each.paragraph): each for each in reversed(terms.defined.get(key, ()))}
        for paragraph, span in uses:
            target = own.get(terms.instrument(paragraph), defined[key][1]).paragraph
            if target is not paragraph and target.part == MAIN_PART:
                yield WebLink(paragraph, span, target, "term", defined[key][0])


def records_of(name: str, analysis: Analysis, contract: Contract) -> list[Term | Reference]:
    """The open file's ``terms`` or ``references``. Those that lead to another file come last."""
    found = list(getattr(outline_of(analysis), name))
    for position, other, cites in _other_files(analysis, contract) if name == "references" else ():
        for each in read_references(analysis.derived(ClauseView), (other.derived(ClauseView), cites)):
            found.append(replace(each, target=each.target and f"{contract.members[position].shown}, {each.target}"))
    return found


def _other_files(analysis: Analysis, contract: Contract) -> Iterator[tuple[int, Analysis, list[Cite]]]:
    """Each with its position and the references that lead to it, the main terms first."""
    own = next((each for each in contract.members if each.analysis is analysis), None)
    for position, member in sorted(enumerate(contract.members), key=lambda each: each[1] is not contract.main):
        if own and member is not own and (other := member.analysis) and other.document.kind != "latex":
            cited = (each for file, each in references_of(contract, own).followed if file.member is member)
            yield position, other, list(map(cite_of, cited))
