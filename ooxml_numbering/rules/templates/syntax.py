"""The tags of a docxtpl template, and the blocks that they form. Jinja2 parses them; nothing is rendered."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.document import NoteMark, Paragraph, Part
from ooxml_numbering.model.findings import excerpt
from ooxml_numbering.rules.templates.conditions import Condition, Facts, condition_of, implied_by, negated, value_of

ANY_TAG = re.compile(r"\{([%{#])(?:(?!\{\1).){0,2000}?[%}#]\}", re.DOTALL)
_STATEMENT = re.compile(r"\{%[-+]?(?:(p|tr|tc|r)[-+]?\s)?\s*(\w*)(.*?)[-+]?%\}", re.DOTALL)
_PAIRED = ("if", "for", "macro", "call", "filter", "with", "block", "autoescape", "raw")
_LONGEST_TAG = 5  # paragraphs
_BRANCHING = ("elif", "else")
# docxtpl straightens the quotation marks that Word has curled.
_AS_CODE = str.maketrans("“”‘’\n\u00a0", "\"\"''  ")


@dataclass(slots=True, eq=False)
class Tag:
    """A statement, ``{% ... %}``, or a comment."""

    paragraph: Paragraph
    span: tuple[int, int]
    reach: str
    """What docxtpl removes with it: ``p``, ``tr``, ``tc``, ``r`` or nothing."""
    word: str
    code: str
    """What follows the word."""
    block: TagBlock | None = None
    """The ``if`` or ``for`` that it opens, divides or closes."""
    after: Branch | None = None
    """The branch in which the text after it lies."""

    @property
    def text(self) -> str:
        return self.paragraph.text[slice(*self.span)]

    @property
    def takes_paragraph(self) -> bool:
        return self.reach in ("p", "tr", "tc")


@dataclass(slots=True, eq=False)
class TagBlock:
    opening: Tag
    outer: Branch | None
    branches: list[Branch] = field(default_factory=list)
    """The last is its ``else``, whether or not that is written."""

    @property
    def is_loop(self) -> bool:
        return self.opening.word == "for"

    @property
    def subject(self) -> str:
        """Its condition, or what it repeats over, as written."""
        code = self.opening.code
        return f"“{excerpt(code.partition(' in ')[2] if self.is_loop else code)}”"


@dataclass(slots=True, eq=False)
class Branch:
    block: TagBlock
    needs: tuple[Condition, ...]
    """All that must hold within its block for it to be chosen."""
    when: str
    """The same in words: ``“insured” is false``."""

    def lineage(self) -> Iterator[Branch]:
        branch: Branch | None = self
        while branch is not None:
            yield branch
            branch = branch.block.outer

    def is_ruled_out(self, facts: Facts) -> bool:
        return any(value_of(need, facts) is False for each in self.lineage() for need in each.needs)


def facts_in(*branches: Branch | None) -> dict[Condition, bool]:
    """What is known wherever the text of these branches is rendered."""
    needs = (need for branch in branches if branch for each in branch.lineage() for need in each.needs)
    return {fact: value for need in needs for fact, value in implied_by(need).items()}


class SyntaxFault(NamedTuple):
    """Why the template cannot be rendered."""

    tag: Tag
    reason: str


class Template:
    """One part, which docxtpl renders by itself. With a ``fault``, its tags belong to no blocks."""

    def __init__(self, part: Part, tags: list[Tag]) -> None:
        self.part, self.tags = part, tags
        self.blocks: list[TagBlock] = []
        self._ends = [(tag.paragraph.index, tag.span[1]) for tag in tags]
        self.fault = _unpaired(tags) or self._parse()

    def position(self, index: int, offset: int = 0) -> int:
        """How many tags lie before this place."""
        return bisect_right(self._ends, (index, offset))

    def branch_at(self, index: int, offset: int = 0) -> Branch | None:
        position = self.position(index, offset)
        return self.tags[position - 1].after if position else None

    def tags_in(self, paragraph: Paragraph) -> list[Tag]:
        return self.tags[self.position(paragraph.index) : self.position(paragraph.index + 1)]

    def branch_of(self, paragraph: Paragraph) -> Branch | None:
        """The branch that a paragraph comes and goes with. If a block begins or ends in it, that of its first words."""
        branch, reached = self.branch_at(paragraph.index), 0
        if branch is not self.branch_at(paragraph.index + 1):
            for tag in self.tags_in(paragraph):
                if paragraph.text[reached : tag.span[0]].strip():
                    break
                branch, reached = tag.after, tag.span[1]
        return branch

    @cached_property
    def note_marks(self) -> dict[tuple[str, str | None], NoteMark]:
        return {(mark.part, mark.note_id): mark for mark in self.part.note_marks}

    @cached_property
    def usual(self) -> set[Branch]:
        """One way to render it, which its author's typed numbers are taken to describe: each block's first choice."""
        facts: dict[Condition, bool] = {}
        chosen: set[Branch] = set()
        for block in self.blocks:
            branch = next((each for each in block.branches if not each.is_ruled_out(facts)), None)
            if branch and (block.outer is None or block.outer in chosen):
                chosen.add(branch)
                facts |= facts_in(branch)
        return chosen

    def _parse(self) -> SyntaxFault | None:
        from jinja2 import Environment, TemplateSyntaxError, nodes

        # Other statements are left out, since they may belong to an extension. Each tag has a line to itself.
        kept = [tag for tag in self.tags if tag.word in ("if", "for", "endif", "endfor", *_BRANCHING)]
        source = "\n".join(f"{{% {tag.word} {tag.code.translate(_AS_CODE)} %}}" for tag in kept)
        conditions: dict[Tag, Condition] = {}
        try:
            for node in Environment().parse(source).find_all((nodes.If, nodes.For)):
                conditions[kept[node.lineno - 1]] = condition_of(node)
        except TemplateSyntaxError as error:
            return SyntaxFault(kept[min(error.lineno, len(kept)) - 1], f"is not valid ({error.message})")
        except RecursionError:
            return SyntaxFault(kept[0], "opens blocks or expressions that are nested too deeply")
        self._nest(conditions)
        return None

    def _nest(self, conditions: dict[Tag, Condition]) -> None:
        branch: Branch | None = None
        for tag in self.tags:
            if tag.word in ("if", "for"):
                tag.block = TagBlock(tag, branch)
                self.blocks.append(tag.block)
            elif branch and tag.word in ("endif", "endfor", *_BRANCHING):
                tag.block = branch.block
            if tag.block and tag in conditions:
                branch = _divide(tag.block, tag, conditions[tag])
            elif tag.block:
                branch = tag.block.branches[-1] if tag.word == "else" else tag.block.outer
            tag.after = branch


def _divide(block: TagBlock, tag: Tag, condition: Condition) -> Branch:
    """Split what was the block's last resort into the case that the condition holds, and a new last resort."""
    earlier = block.branches.pop().needs if block.branches else ()
    subject = f"“{excerpt(tag.code)}”" if earlier else block.subject
    holds, fails = ("has items", "is empty") if block.is_loop else ("is true", "is false")
    otherwise = f"{block.subject} and the conditions after it are false" if earlier else f"{subject} {fails}"
    block.branches.append(Branch(block, (*earlier, condition), f"{subject} {holds}"))
    block.branches.append(Branch(block, (*earlier, negated(condition)), otherwise))
    return block.branches[-2]


def _unpaired(tags: list[Tag]) -> SyntaxFault | None:
    """Jinja2 notices an unclosed block only at the end of the text, so its place is found here."""
    opened: list[Tag] = []
    for tag in tags:
        closes = tag.word.removeprefix("end")
        if tag.word in _PAIRED:
            opened.append(tag)
        elif closes in _PAIRED and opened and opened[-1].word == closes:
            opened.pop()
        elif closes in _PAIRED and any(each.word == closes for each in opened):
            break
        elif closes in _PAIRED or (tag.word in _BRANCHING and not opened):
            return SyntaxFault(tag, "belongs to no open block")
    return SyntaxFault(opened[-1], f"is never closed by an end{opened[-1].word} tag") if opened else None


def templates(analysis: Analysis) -> list[Template]:
    """The parts that hold statements. Ask through ``analysis.derived``."""
    parts = analysis.document.parts if analysis.document.kind == "word" else ()
    return [Template(part, tags) for part in parts if (tags := list(_tags(part))) and any(tag.word for tag in tags)]


def _tags(part: Part) -> Iterator[Tag]:
    is_raw = False
    for paragraph in [each for each in part.paragraphs if "{" in each.text]:
        text = paragraph.text
        if text.rfind("{%") > text.rfind("%}"):  # docxtpl joins a tag that runs on into the next paragraphs
            following = filter(None, map(part.paragraph, range(paragraph.index + 1, paragraph.index + _LONGEST_TAG)))
            text += "".join("".join(each.text for each in following).partition("%}")[:2])
        for match in ANY_TAG.finditer(text) if "{%" in text or "{#" in text else ():
            statement = _STATEMENT.fullmatch(match[0])
            reach, word, code = statement.groups("") if statement else ("", "", "")
            is_tag = word == "endraw" or (not is_raw and (statement or match[1] == "#"))
            if is_tag and match.start() < len(paragraph.text):
                is_raw = word == "raw"
                yield Tag(paragraph, (match.start(), min(match.end(), len(paragraph.text))), reach, word, code.strip())
