"""The tags of a docxtpl template, and the blocks that they form. Jinja2 parses them; nothing is rendered."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass, field

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.document import Paragraph, Part
from ooxml_numbering.model.findings import excerpt
from ooxml_numbering.rules.templates.conditions import ALWAYS, Condition, all_of, condition_of

Known = Collection[Condition]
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
    subject: str
    """Its condition, or what it repeats over, as written."""
    is_loop: bool
    branches: list[Branch] = field(default_factory=list)
    """The last is its ``else``, whether or not that is written."""
    choice: Hashable = None
    """Shared by blocks that have the same cases, as ``if x`` and ``if not x`` do."""

    def divide(self, tag: Tag, holds: Condition, fails: Condition) -> Branch:
        """Split what was its last resort into the case that a condition holds, and a new last resort."""
        rest, outer = self.branches.pop().needs if self.branches else ALWAYS, facts_in(self.outer)
        states = ("has items", "is empty") if self.is_loop else ("is true", "is false")
        whens = [f"{self.subject} {state}" for state in states]
        if tag.word == "elif":
            whens = [f"“{excerpt(tag.code)}” is true", f"{self.subject} and the conditions after it are false"]
        for needs, when in zip((all_of(rest, holds), all_of(rest, fails)), whens, strict=True):
            self.branches.append(Branch(self, needs, all_of(needs, *outer), when))
        self.choice = self if self.is_loop else frozenset(each.needs for each in self.branches)
        return self.branches[-2]


@dataclass(slots=True, eq=False)
class Branch:
    block: TagBlock
    needs: Condition
    """What must hold within its block for it to be chosen."""
    condition: Condition
    """The same, with what the blocks around it need."""
    when: str
    """In words: ``“insured” is false``."""

    def lineage(self) -> list[Branch]:
        return [self, *(self.block.outer.lineage() if self.block.outer else ())]

    def is_ruled_out(self, facts: Known) -> bool:
        return not all_of(*facts, self.condition)


def facts_in(*branches: Branch | None) -> Known:
    """What is known wherever the text of these branches is rendered."""
    return [branch.condition for branch in branches if branch]


class Template:
    """One part, which docxtpl renders by itself."""

    def __init__(self, part: Part, tags: list[Tag]) -> None:
        self.part, self.tags = part, tags
        self.blocks: list[TagBlock] = []
        self._ends = [(tag.paragraph.index, tag.span[1]) for tag in tags]
        self.fault = _unpaired(tags) or self._parse()
        """The tag that stops it from being rendered, and why. Then it has no blocks."""
        self.usual: set[Branch] = set()
        """Each block's first choice: the rendering that its author's typed numbers are taken to describe."""
        known = ALWAYS
        for block in (each for each in self.blocks if each.outer is None or each.outer in self.usual):
            if branch := next((each for each in block.branches if not each.is_ruled_out([known])), None):
                self.usual.add(branch)
                known = all_of(known, branch.needs)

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

    def _parse(self) -> tuple[Tag, str] | None:
        from jinja2 import Environment, TemplateSyntaxError, nodes

        # Other statements are left out, since they may belong to an extension. Each tag has a line to itself.
        kept = [tag for tag in self.tags if tag.word in ("if", "for", "endif", "endfor", *_BRANCHING)]
        source = "\n".join(f"{{% {tag.word} {tag.code.translate(_AS_CODE)} %}}" for tag in kept)
        try:
            tests = Environment().parse(source).find_all((nodes.If, nodes.For))
            cases = {kept[each.lineno - 1]: (condition_of(each, True), condition_of(each, False)) for each in tests}
        except TemplateSyntaxError as error:
            return kept[min(error.lineno, len(kept)) - 1], f"is not valid ({error.message})"
        except RecursionError:
            return kept[0], "opens blocks or expressions that are nested too deeply"
        branch: Branch | None = None
        for tag in self.tags:
            if tag.word in ("if", "for"):
                subject = excerpt(tag.code.partition(" in ")[2] if tag.word == "for" else tag.code)
                tag.block = TagBlock(tag, branch, f"“{subject}”", tag.word == "for")
                self.blocks.append(tag.block)
            elif branch and tag.word in ("endif", "endfor", *_BRANCHING):
                tag.block = branch.block
            if tag.block and tag in cases:
                branch = tag.block.divide(tag, *cases[tag])
            elif tag.block:
                branch = tag.block.branches[-1] if tag.word == "else" else tag.block.outer
            tag.after = branch
        return None


def _unpaired(tags: list[Tag]) -> tuple[Tag, str] | None:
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
            return tag, "belongs to no open block"
    return (opened[-1], f"is never closed by an end{opened[-1].word} tag") if opened else None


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
