"""Which clauses say something else in the later draft."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.drafts.matching import Matching
from ooxml_numbering.drafts.passages import Passage, passages
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import MAIN_PART, Paragraph
from ooxml_numbering.view.links import Cite, find_cites


def own_texts(analysis: Analysis) -> dict[Clause | None, str]:
    """Each clause's own words and prose, a line for each paragraph. Under ``None`` is what no clause holds."""
    return {
        clause: "\n".join([each.text for each in own]).strip()
        for clause, own in analysis.derived(_own_passages).items()
    }


def reworded_clauses(matching: Matching) -> set[Clause]:
    """The old clauses whose words changed, other than in spacing or in a reference that follows its clause."""
    before, after = matching.old.derived(own_texts), matching.new.derived(own_texts)
    return {old for old, new in matching.clauses.items() if before[old] != after[new] and _differ(matching, old, new)}


def differs_outside_clauses(matching: Matching) -> bool:
    return _differ(matching, None, None)


def _own_passages(analysis: Analysis) -> dict[Clause | None, list[Passage]]:
    """A clause's passages run to the next clause, or to the title of another scope."""
    own: dict[Clause | None, list[Passage]] = {None: []}
    titles = {scope.heading for scope in analysis.tree.scopes}
    current = own[None]
    for passage in analysis.derived(passages):
        if passage.clause is not None:
            current = own[passage.clause] = []
        elif passage.paragraph.part != MAIN_PART or passage.paragraph in titles:
            current = own[None]
        current.append(passage)
    return own


def _differ(matching: Matching, old: Clause | None, new: Clause | None) -> bool:
    before, after = matching.old.derived(own_texts)[old].split(), matching.new.derived(own_texts)[new].split()
    if before == after or len(before) != len(after):
        return before != after
    return not _only_follows(
        matching, matching.old.derived(_own_passages)[old], matching.new.derived(_own_passages)[new]
    )


def _only_follows(matching: Matching, old: list[Passage], new: list[Passage]) -> bool:
    before, after = matching.old.derived(_cites_by_paragraph), matching.new.derived(_cites_by_paragraph)
    if not any(passage.paragraph in before for passage in old):
        return False
    (old_words, old_cites), (new_words, new_cites) = _taken_apart(old, before), _taken_apart(new, after)
    return (old_words, len(old_cites)) == (new_words, len(new_cites)) and all(
        was.link.text == now.link.text
        or (was.target in matching.clauses and matching.clauses[was.target] is now.target)
        for was, now in zip(old_cites, new_cites, strict=True)
    )


def _cites_by_paragraph(analysis: Analysis) -> dict[Paragraph, list[Cite]]:
    cites: dict[Paragraph, list[Cite]] = {}
    for cite in analysis.derived(find_cites):
        cites.setdefault(cite.paragraph, []).append(cite)
    return cites


def _taken_apart(own: Iterable[Passage], cites: Mapping[Paragraph, list[Cite]]) -> tuple[list[str], list[Cite]]:
    """The words around the references, and the references."""
    words: list[str] = []
    found = []
    for passage in own:
        text, start = passage.paragraph.text, passage.start
        for cite in cites.get(passage.paragraph, ()):
            if start <= cite.link.start < passage.end:
                words += text[start : cite.link.start].split()
                found.append(cite)
                start = cite.link.end
        words += text[start : passage.end].split()
    return words, found
