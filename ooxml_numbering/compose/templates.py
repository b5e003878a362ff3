"""Tie a rendered template's typed references to the clauses that they meant in the template."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from typing import Any

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.drafts.matching import Matching, match_drafts
from ooxml_numbering.drafts.references import Reference, quoted, typed_references
from ooxml_numbering.errors import UnrelatedDrafts
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import MAIN_PART, Paragraph
from ooxml_numbering.read.load import load
from ooxml_numbering.rules.templates.moves import RenderedCount
from ooxml_numbering.rules.templates.syntax import Branch, Template, facts_in, templates
from ooxml_numbering.settings import Settings

_REPEATED = "A loop of the template repeats its clause."
_NOT_FOUND = "Its clause could not be found among the rendered ones."


def template_of(source: Any, settings: Settings) -> Analysis | None:
    """The template behind a rendered source, if it has conditions or loops."""
    if not getattr(source, "is_rendered", False):
        return None
    analysis = Analysis(load(source.template_file), settings)
    return (
        analysis if any(each.blocks and each.part.name == MAIN_PART for each in analysis.derived(templates)) else None
    )


def rendered_references(template: Analysis, rendered: Analysis) -> list[Reference]:
    """The rendered references whose numbers no longer name their clauses, or may not."""
    with suppress(UnrelatedDrafts):
        return _Rendering(match_drafts(template, rendered)).references()
    return []


class _Rendering:
    """A template's typed numbers describe its usual rendering, in which each condition takes its first choice."""

    def __init__(self, matching: Matching) -> None:
        self._matching = matching
        self._tags: Template = matching.old.derived(templates)[0]
        self._count = RenderedCount(self._tags, matching.old.tree)
        self._by_branch: dict[Branch | None, list[Clause]] = {}
        for clause in matching.old.tree.clauses:
            if not any(tag.takes_paragraph for tag in self._tags.tags_in(clause.paragraph)):
                self._by_branch.setdefault(self._tags.branch_of(clause.paragraph), []).append(clause)

    def references(self) -> list[Reference]:
        """A paragraph that matches none of the template's, such as a loop's later pass, goes by the words it cites."""
        written: dict[tuple[Paragraph | None, str], Reference] = {}
        for each in typed_references(self._matching.old):
            if each.target:
                written.setdefault((each.paragraph, each.words), each)
                written.setdefault((None, each.words), each)
        found = []
        for each in typed_references(self._matching.new):
            was = written.get((self._matching.origins.get(each.paragraph), each.words))
            now = was and self._tied(was, replace(each, cited=was.cited, doubt=was.doubt, basis="draft"))
            if now and (now.target is not each.target or now.doubt == _REPEATED):
                found.append(now)
        return found

    def _tied(self, was: Reference, now: Reference) -> Reference | None:
        assert was.target is not None
        meant = self._count.meant_by(was.target)
        if meant is None or self._allows_for_its_branch(was, meant):
            return None
        branch = self._tags.branch_of(meant.paragraph)
        target = next(filter(None, map(self._matching.clauses.get, (meant, *self._alternatives(meant, branch)))), None)
        if target is None:
            return replace(now, target=None, removed=quoted(meant)) if branch else replace(now, doubt=_NOT_FOUND)
        is_repeated = branch is not None and any(each.block.is_loop for each in branch.lineage())
        return replace(now, target=target, doubt=_REPEATED if is_repeated else now.doubt)

    def _allows_for_its_branch(self, reference: Reference, meant: Clause) -> bool:
        """Whether it stands under an "else" that itself moves the clause, and so was typed for that case."""
        part, index, offset = reference.place
        branch = self._tags.branch_at(index, offset) if part == MAIN_PART else None
        if branch is None or branch in self._tags.usual:
            return False
        depth = len(list(meant.lineage()))
        every, left = (
            {block for block, _ in self._count.movers(meant, depth, each)} for each in ({}, facts_in(branch))
        )
        return every != left

    def _alternatives(self, clause: Clause, branch: Branch | None) -> list[Clause]:
        """The clauses that the other branches of its block have in its place."""
        own = self._by_branch.get(branch, [])
        if branch is None or clause not in own:
            return []
        position = own.index(clause)
        shape = [len(list(each.lineage())) for each in own[: position + 1]]
        others = (self._by_branch.get(each, [])[: position + 1] for each in branch.block.branches)
        return [other[-1] for other in others if [len(list(each.lineage())) for each in other] == shape]
