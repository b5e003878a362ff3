"""Build one clause tree from automatic and typed numbers together."""

from __future__ import annotations

from collections import Counter
from itertools import pairwise

from ooxml_numbering.model.clauses import BY_PARAGRAPH, Clause, ClauseTree, Profile, Scope
from ooxml_numbering.model.document import Container, Document, Paragraph, Part
from ooxml_numbering.numbers.markers import MarkerGrammar
from ooxml_numbering.structure.cues.between import Surroundings
from ooxml_numbering.structure.cues.contents_pages import contents_paragraphs
from ooxml_numbering.structure.cues.likeness import PLAIN, rank_of, shape_of
from ooxml_numbering.structure.cues.quotations import quoted_paragraphs
from ooxml_numbering.structure.tree.candidates import find_candidates, set_stops
from ooxml_numbering.structure.tree.false_labels import without_false_headings, without_page_numbers
from ooxml_numbering.structure.tree.placing import place_all
from ooxml_numbering.structure.tree.stack import Stack
from ooxml_numbering.structure.tree.translations import pair_translations


def build_tree(document: Document, markers: MarkerGrammar) -> ClauseTree:
    """The tree of the main text."""
    tree = ClauseTree(scopes=[Scope("body")])
    paragraphs = tree.paragraphs
    for paragraph in document.main.paragraphs:
        in_body = (container := paragraph.container).kind == "body" or container.story.kind == "body"
        (paragraphs if in_body else tree.text_boxes).append(paragraph)
    tree.contents = contents_paragraphs(paragraphs, markers)
    tree.quoted = quoted_paragraphs(paragraphs, markers)
    _grow(tree, document, markers)
    _mark_number_fields(tree, document.main)
    return tree


def side_trees(document: Document, main: ClauseTree, markers: MarkerGrammar) -> list[ClauseTree]:
    """A tree for each note, header, footer or text box that holds an automatic list."""
    trees = []
    for beside in (main.text_boxes, *(part.paragraphs for part in document.parts[1:])):
        stories: dict[Container, list[Paragraph]] = {}
        for paragraph in beside:
            stories.setdefault(paragraph.container.story, []).append(paragraph)
        for paragraphs in stories.values():
            if any(paragraph.label for paragraph in paragraphs):
                trees.append(ClauseTree(scopes=[Scope("body")], paragraphs=paragraphs))
                _grow(trees[-1], document, markers)
    return trees


def _grow(tree: ClauseTree, document: Document, markers: MarkerGrammar) -> None:
    surroundings = Surroundings(tree, markers.vocabulary)
    candidates = without_page_numbers(find_candidates(surroundings, markers, tree.contents.union(tree.quoted)), tree)
    tree.profile = _profile(candidates, document, markers.vocabulary["part"])
    tree.translations = pair_translations(candidates)
    translated = {second for _, second in tree.translations}
    own = without_false_headings([clause for clause in candidates if clause not in translated], surroundings)
    place_all(Stack(tree, own, surroundings, markers))
    if [clause for clause in own if clause.inside]:
        set_stops(own, tree.clauses)
    _mark_continuous_series(tree)
    if translated:
        _place_translations(tree)


def _profile(candidates: list[Clause], document: Document, part_words: frozenset[str]) -> Profile:
    openings = Counter([shape_of(each.marker, each.number) for each in candidates if each.number.ordinal == 1])
    restarts = [
        first.number.ordinal == 1
        for heading, first in pairwise(candidates)
        if heading.role == "heading" and first.role == "clause" and heading.marker.word not in part_words
    ]
    return Profile(document.look, openings, sum(restarts), restarts.count(False))


def _mark_continuous_series(tree: ClauseTree) -> None:
    """Paragraphs numbered straight through a document are cited without the headings that group them."""
    for siblings in tree.sibling_lists:
        first = siblings.clauses[0]
        if siblings.carries_on and first.number.family == "decimal" and rank_of(first) <= PLAIN:
            for clause in (*siblings.carries_on.clauses, *siblings.clauses):
                clause.stands_alone = True


def _place_translations(tree: ClauseTree) -> None:
    """Give each translated clause the place of its original. It is judged against that, not in a list."""
    placed = set(tree.clauses)
    tree.translations = [pair for pair in tree.translations if pair[0] in placed]
    translation_of = dict(tree.translations)
    for clause, second in tree.translations:
        second.scope, second.role = clause.scope, clause.role
        second.parent = translation_of.get(clause.parent, clause.parent) if clause.parent else None
        second.number = next(
            (number for number in second.marker.readings if number[1:] == clause.number[1:]), second.number
        )
    tree.clauses = sorted([*tree.clauses, *translation_of.values()], key=BY_PARAGRAPH)


def _mark_number_fields(tree: ClauseTree, part: Part) -> None:
    """The number of a LISTNUM or AUTONUM field reads as typed text, but Word computes it."""
    for field in part.fields:
        for clause in tree.clauses_in(field.paragraph_index) if field.label else ():
            if clause.label_in_text and clause.end == field.end:
                clause.origin = "automatic"
