"""Make a clause of Markdown, set as its neighbours are."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.editor.arrangement import Level, Node, is_spacer
from ooxml_numbering.editor.levels import Levels
from ooxml_numbering.editor.rewording import plain
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.references.headings import heading_of
from ooxml_numbering.write.changes import Model, NewParagraph, Unsafe, Words

_MARKDOWN = MarkdownIt("zero").enable(["list", "heading", "emphasis", "escape", "newline"])
_NOT_MARKUP = re.compile(r"(?<!\\)_|(?<=[^\W_])\*(?=[^\W_])|(?<=\d\d\d)[.)](?=\s)")
"""The line of a blank, a multiplication sign, and the stop after a year."""
_OWN_NUMBER = re.compile(r"\(?\w{1,4}\)|\w{1,2}\.\s|\d+(\.\d+)+\.?\s+[^\sa-z]")
_LONGEST_STOP = 4
_NEAR = 20  # siblings on either side


class NewText:
    """``identities`` gives each new paragraph its own."""

    def __init__(self, analysis: Analysis, nodes: Mapping[Clause, Node], levels: Levels, identities: Iterator[int]):
        self._analysis, self._nodes, self._levels, self._identities = analysis, nodes, levels, identities
        self._heading = partial(heading_of, tree=analysis.tree, vocabulary=analysis.vocabulary)

    def clause(self, text: str, heading: str | None, level: Level) -> Node:
        """The first paragraph is the clause's own, later ones are its prose, and list items are its sub-clauses."""
        tokens = _MARKDOWN.parse(_NOT_MARKUP.sub(r"\\\g<0>", plain(text)))
        return self._clause(SyntaxTreeNode(tokens).children, heading, level)

    def _clause(self, blocks: list[SyntaxTreeNode], heading: str | None, level: Level) -> Node:
        if blocks and blocks[0].type == "heading" and not heading:
            heading, blocks = "".join(each.text for each in self._words(blocks[0])), blocks[1:]
        opening = self._words(blocks[0]) if blocks and blocks[0].type == "paragraph" else []
        if not (opening or heading):
            raise Unsafe("A clause needs a heading or some opening words. Insert several clauses one by one.")
        level = self._most_alike(level, has_heading=bool(heading))
        like, rest = level.like, blocks[bool(opening) :]
        # How the model sets its heading: where it starts, the stop after it, and whether more words follow.
        own = "" if level.deeper else self._heading(like)
        start = like.paragraph.text.find(own, like.end) if own else -1
        after = like.paragraph.text[start + len(own) :] if start >= 0 else ""
        stop = after[: len(after) - len(after.lstrip(" \t.:-–—\xa0"))][:_LONGEST_STOP]
        stands_alone = start >= 0 and stop.strip() == after.strip()
        prose = self._prose_model(level)
        beside = []
        if not like.text and not level.deeper and (prose or like.role == "heading"):  # its number stands alone
            prose = prose or replace(level.model, numbered=False)
            beside, opening = [Words(f"{heading}. ", bold=True), *opening] if heading else opening, []
        elif heading:
            heading = heading.upper() if own.isupper() else heading
            title = Words(heading.rstrip(".:"), start) if start >= 0 else Words(heading.rstrip(".:"), bold=True)
            mark = Words(stop.rstrip() if stands_alone else stop or ". ", start + len(own) if stop else None)
            opening, rest = ([title, mark], blocks) if stands_alone else ([title, mark, *opening], rest)
        elif start >= 0:  # the model's longest run may be its bold heading
            opening = [each._replace(bold=each.bold or False) for each in opening]
        node = Node(next(self._identities), level=level)
        node.content += self._paragraph(level.model, opening, like, node.paragraph)
        node.content += self._paragraph(prose, beside, like) if prose and beside else []
        self._add(node, rest, prose, is_body=bool(heading) and stands_alone and not beside)
        return node

    def _add(self, node: Node, blocks: list[SyntaxTreeNode], prose: Model | None, *, is_body: bool) -> None:
        """Where the neighbours have only sub-clauses under their headings, each paragraph of a body is one too."""
        level, below = node.like, self._levels.below(node.like)
        is_numbered = is_body and prose is None and not below.deeper
        while blocks:
            block, *blocks = blocks
            if block.type.endswith("_list"):
                children = [self._clause(item.children, None, below) for item in block.children]
            elif is_numbered:
                limbs = [each for each in blocks[:1] if each.type.endswith("_list")]
                children, blocks = [self._clause([block, *limbs], None, below)], blocks[len(limbs) :]
            else:
                children, model = [], prose or replace(level.model, numbered=False)
                words = [each._replace(bold=each.bold or (None if prose else False)) for each in self._words(block)]
                node.content += self._paragraph(model, words, level.like)
            for child in children:
                child.series = node
                node.add(child)

    def _paragraph(
        self, model: Model, words: list[Words], like: Clause, identity: int | None = None
    ) -> list[NewParagraph]:
        """With a blank one after it, if its neighbours are spaced so."""
        new = [NewParagraph(identity or next(self._identities), model, tuple(words))]
        following = self._analysis.document.main.paragraph(model.index + 1)
        if following and is_spacer(following) and following.container is like.paragraph.container:
            new.append(NewParagraph(next(self._identities), Model(following.index), ()))
        return new

    def _most_alike(self, level: Level, *, has_heading: bool) -> Level:
        """The nearest clause of the same list that has a heading, or has none, as the new one does."""
        like, tree = level.like, self._analysis.tree
        definition = like.list_label and like.list_label.definition
        alike = (
            each
            for each in (like, *self._siblings(like))
            if (each.list_label and each.list_label.definition) is definition
            and tree.clause_at(each.paragraph.index) is each
            and (each.marker.brackets, each.number.ordinal % 1) == (like.marker.brackets, 0)
            and bool(self._heading(each)) == has_heading
        )
        return level if level.deeper else Level(next(alike, like))

    def _siblings(self, clause: Clause) -> list[Clause]:
        """The nearest first."""
        node = self._nodes[clause]
        content = (node.holder or node).content
        at = content.index(node) if node in content else 0
        near = (each for each in content[max(0, at - _NEAR) : at + _NEAR] if isinstance(each, Node))
        own = (each.clause for each in near if each.series is node.series and each.is_opened and not each.placed_by)
        return sorted(filter(None, own), key=lambda each: abs(each.paragraph.index - clause.paragraph.index))

    def _prose_model(self, level: Level) -> Model | None:
        """The paragraph without a number that goes on from the nearest such clause."""
        main = self._analysis.document.main
        for clause in () if level.deeper else (level.like, *self._siblings(level.like)):
            own = (main.paragraph(each) for each in self._nodes[clause].content if isinstance(each, int))
            for each in own:
                is_prose = each and each is not clause.paragraph and each.text.strip() and not each.label
                if each and is_prose and each.container.kind == clause.paragraph.container.kind:
                    return Model(each.index)
        return None

    def _words(self, block: SyntaxTreeNode) -> list[Words]:
        for line in (line for inline in block.children for line in inline.content.splitlines()):
            found = self._analysis.markers.leading(line.strip())
            if found and found.marker.kind == "number" and not found.marker.word and _OWN_NUMBER.match(line.strip()):
                raise Unsafe(
                    f"Leave out the number “{found.marker.text}”, which is worked out. "
                    "Start each sub-clause with “- ”, indented by two spaces for each further level."
                )
        return [each for inline in block.children for each in _runs(inline, Words(""))]


def _runs(inline: SyntaxTreeNode, style: Words) -> Iterator[Words]:
    for each in inline.children:
        if each.children:
            is_bold = each.type == "strong"
            yield from _runs(each, style._replace(bold=is_bold or style.bold, italic=style.italic or not is_bold))
        else:
            yield style._replace(text={"softbreak": " ", "hardbreak": "\n"}.get(each.type, each.content))
