"""Read the definitions in a paragraph: “Fee” means …, (the “Fee”), a bold Fee in a glossary, or a row of a table."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from ooxml_numbering.language.letter_case import fold, starts_small
from ooxml_numbering.language.punctuation import COLONS, DASHES
from ooxml_numbering.language.vocabulary import Vocabulary
from ooxml_numbering.model.clauses import ClauseTree
from ooxml_numbering.model.document import MAIN_PART, Document, Paragraph, position_of

Way = Literal["stated", "extended", "pointer", "named", "mentioned"]
"""“Fee” means …; “Fee” includes …; “Fee” has the meaning given in …; (the “Fee”); any other quotation or label."""

_LONGEST_TERM, _LONGEST_LABEL, _REACH = 70, 16, 60  # characters
_MOST_WORDS, _NAMING_GAP = 8, 3  # words
_MOST_LIMBS = 80
_LABEL = re.compile(
    rf"(?:[\s•]|\{{[^}}]*\}}|\[[ x]*\]?)*+([^\W\d_][\w &/’'‑-]{{1,{_LONGEST_TERM}}}?)(?:\(s\))?(?= *(?:[:\t–—]| - |\Z))"
)
_CLAUSE_NUMBER = re.compile(r"(?:\b\d{1,2}|\(\w{1,3}\))\s?\(\Z")  # the words in that bracket are the clause's heading
_WORD = re.compile(r"\w+")


@dataclass(frozen=True, slots=True, eq=False)
class Definition:
    """One place that gives a term its meaning, or may do."""

    term: str
    paragraph: Paragraph
    span: tuple[int, int]
    way: Way
    meaning: str = ""
    """The words after the term, or those of the next cell. Empty for a term that names what stands before it."""

    @property
    def is_entry(self) -> bool:
        """Whether its paragraph is there to define it, as one of a glossary is."""
        return bool(self.meaning) and self.way != "mentioned" and self.span[0] < _LONGEST_LABEL

    @property
    def may_explain(self) -> bool:
        """False for a label above a signature, and for one whose row only repeats its words."""
        is_alone = self.term.isupper() and self.paragraph.text.strip(": \t") == self.term
        return self.way != "mentioned" or not (is_alone or fold(self.term) in fold(self.meaning))


class _Patterns:
    def __init__(self, vocabulary: Vocabulary) -> None:
        marks = {**vocabulary.quotation_marks, "“": '”"“', '"': '"”', "”": "”"}
        quoted = "|".join(
            rf"{one}([^{one}\n]{{1,{_LONGEST_TERM}}}?)(?:['’]{{2}}|[{end}])" for one, end in marks.items()
        )
        edge = r"\w" if vocabulary.spaced else "0-9"
        self.quoted = re.compile(rf"(?=[{''.join(marks)}])(?<![{edge}])(?:{quoted})(?![{edge}])")
        verbs = vocabulary.pattern("defines", "term_means", "term_includes", "term_points")
        verb = rf"(?<![{edge}])(?P<verb>{verbs})(?![{edge}])"
        # A term may have other names, and a few words before its verb: “Fee” or “Charge”, of a Site, shall mean.
        self.to_verb = re.compile(rf"(?P<gap>[^.;:()]{{0,{_REACH}}}?){verb}", re.IGNORECASE)
        leads = vocabulary.pattern("term_lead", "term_naming")
        self.bracketed = re.compile(
            rf"\( ?((?:{leads},? +){{0,3}}(?:[\w ]{{1,30}} or )??)([A-Z][\w&-]+(?: [A-Z][\w&-]+){{0,4}}) ?\)"
        )
        the, determiner = vocabulary.pattern("reference_the"), vocabulary.pattern("term_determiner")
        self.article = re.compile(rf"\A(?:(?i:{the})|{determiner}) (?=[A-Z])")
        words = r"[^\W\d_a-z][\w&’'/‑-]*+(?: (?:[a-z]{2,3} )?[^\W_a-z][\w&’'/‑-]*+){0,7}+"
        self.bare = re.compile(rf"[\s\[•]*+({words})[\s:,]++(?:{vocabulary.pattern('term_lead')} )?{verb}")


_patterns = lru_cache(maxsize=16)(_Patterns)


class TermDefinitions:
    """The definitions of one document, read for each paragraph on first use."""

    def __init__(self, document: Document, tree: ClauseTree, vocabulary: Vocabulary) -> None:
        self.document, self.tree, self.vocabulary = document, tree, vocabulary
        self.are_read = vocabulary.recognised and "term_naming" in vocabulary.files[0].lists
        """Whether the document's language has the words by which its definitions are known."""
        self._patterns = _patterns(vocabulary)
        self._read: dict[Paragraph, list[Definition]] = {}

    def of(self, paragraph: Paragraph) -> list[Definition]:
        if paragraph not in self._read:
            clauses = self.tree.clauses_in(paragraph.index) if paragraph.part == MAIN_PART else ()
            start = max((clause.end for clause in clauses if not clause.inside), default=0)
            self._read[paragraph] = [*self._bare(paragraph, start), *self._quoted(paragraph, start)]
        return self._read[paragraph]

    def term_at(self, index: int) -> str:
        """The term of the unnumbered definition that this paragraph is, or is a limb of. Empty if there is none."""
        end = position_of(self.tree.paragraphs, index + 1)
        earlier = self.tree.paragraphs[max(0, end - _MOST_LIMBS) : end][::-1]
        if not earlier or earlier[0].index != index:
            return ""
        own = earlier[0].container
        for paragraph in earlier:
            clause, cell = self.tree.clause_at(paragraph.index), paragraph.container
            if own.kind == "cell" and (cell.kind, cell.table, cell.row) != ("cell", own.table, own.row):
                break
            if clause and ")" not in clause.marker.brackets:
                break
            if clause is None and paragraph.text.strip():
                term = next((each.term for each in self.of(paragraph) if each.is_entry), "")
                if term or own.kind != "cell":
                    return term
        return ""

    def _quoted(self, paragraph: Paragraph, opening: int) -> Iterator[Definition]:
        text = paragraph.text
        for match in self._patterns.quoted.finditer(text):
            words = match[match.lastindex or 0]
            term = self._patterns.article.sub("", words.strip(" \xa0,.;:[]"))
            if not term[:1].isalnum() or term.isdecimal() or term.count(" ") >= _MOST_WORDS:
                continue
            start = match.start() + 1 + words.index(term)
            before = text[max(opening, match.start() - 2 * _REACH) : match.start()].rpartition("\n")[2]
            way, meaning = self._way(paragraph, before, text[match.end() :], is_small=bool(starts_small(term)))
            yield Definition(" ".join(term.split()), paragraph, (start, start + len(term)), way, meaning)

    def _way(self, paragraph: Paragraph, before: str, after: str, *, is_small: bool) -> tuple[Way, str]:
        """How a quotation defines, going by the words on each side of it."""
        vocabulary, leads = self.vocabulary, self.vocabulary["term_lead"]
        opens = leads.issuperset(_WORD.findall(fold(before))) and "(" not in before
        before = self._patterns.quoted.sub("", before)
        bracket = max(before.rfind("("), before.rfind("（"))
        is_inside = bracket > max(before.rfind(")"), before.rfind("）")) or after.startswith(")")
        if not is_inside and (verb := self._patterns.to_verb.match(after)):
            way = self._way_of(after[verb.start("verb") :])
            is_next = leads.issuperset(_WORD.findall(fold(self._patterns.quoted.sub("", verb["gap"]))))
            if opens or (is_next and way != "extended"):
                return way, after.strip()
        if opens and (meaning := self._entry_meaning(paragraph, after)):
            return self._way_of(meaning), meaning
        is_aside = (
            is_small or _CLAUSE_NUMBER.search(before) or vocabulary.finder("term_example").search(before, bracket)
        )
        if is_inside and not is_aside and leads.issuperset(_WORD.findall(fold(re.split("[(,;]", before)[-1]))):
            return "named", ""
        naming = [*vocabulary.finder("term_naming").finditer(before)]
        is_named = naming and len(before[naming[-1].end() :].split()) <= _NAMING_GAP
        return "named" if is_named and (is_inside or not is_small) else "mentioned", ""

    def _way_of(self, meaning: str) -> Way:
        if self.vocabulary.finder("term_points", "term_as_defined").search(meaning, 0, _REACH // 2 + 10):
            return "pointer"
        return "extended" if self.vocabulary.finder("term_includes").match(meaning) else "stated"

    def _entry_meaning(self, paragraph: Paragraph, after: str) -> str:
        """The words that follow a term with no verb: after a colon, a dash or a tab, or in the next cell."""
        if rest := after.strip(" \t\xa0:]"):
            return rest.lstrip(DASHES + " ") if after.lstrip(" ").startswith((*COLONS, *DASHES, "\t")) else ""
        own, paragraphs = paragraph.container, self.tree.paragraphs
        if own.kind != "cell" or paragraph.part != MAIN_PART:
            return ""
        at = position_of(paragraphs, paragraph.index + 1)
        beside = (each for each in paragraphs[at : at + _MOST_WORDS] if each.container is not own)
        row = (each for each in beside if (each.container.table, each.container.row) == (own.table, own.row))
        return next(filter(None, (each.text.strip() for each in row)), "")

    def _bare(self, paragraph: Paragraph, opening: int) -> Iterator[Definition]:
        """The terms with no quotation marks: one that opens the paragraph, and those in brackets."""
        text = paragraph.text
        for aside in self._patterns.bracketed.finditer(text):
            if not _CLAUSE_NUMBER.search(text, max(0, aside.start() - _MOST_WORDS), aside.start() + 1):
                is_named = fold(aside[1]).strip() in self.vocabulary["reference_the"]
                yield Definition(aside[2], paragraph, aside.span(2), "named" if is_named else "mentioned")
        if match := self._patterns.bare.match(text, opening):
            way = self._way_of(text[match.start("verb") :])
            # The verbs of most languages have other senses too: "Il Cliente indica".
            is_plain = self.vocabulary.finder("term_means", "term_points").match(match["verb"])
            is_sure = bool(is_plain) and fold(match[1].split()[0]) not in self.vocabulary["term_determiner"]
            is_sure = is_sure or self._is_entry(paragraph, match[1])
            meaning = text[match.end(1) :].strip()
        elif match := _LABEL.match(text, opening):
            meaning = self._entry_meaning(paragraph, text[match.end() :])
            if not meaning and not text[match.end() :].strip():
                return  # a heading
            way, is_sure = self._way_of(meaning), " " in meaning and self._is_entry(paragraph, match[1])
        else:
            return
        start = match.start(1)
        for name in match[1].split(" or "):
            start, term = text.index(name, start), name.strip(" -")
            yield Definition(term, paragraph, (start, start + len(term)), way if is_sure else "mentioned", meaning)

    def _is_entry(self, paragraph: Paragraph, label: str) -> bool:
        """Whether a label is bold or heads a row, under a clause or a title that announces definitions."""
        announces = self.vocabulary.finder("term_glossary").search
        words, cell = label.split(), paragraph.container
        if paragraph.part != MAIN_PART or len(words) > _MOST_WORDS or any(starts_small(w) and w[2:] for w in words):
            return False
        holders = [each.paragraph for each in self.tree.around(paragraph.index) if each.paragraph is not paragraph]
        titles = filter(None, (*holders[:1], self.tree.scope_at(paragraph.index).heading))
        if not any(announces(each.text, 0, 3 * _REACH) for each in titles) or announces(label):
            return False
        if (cell.kind, cell.column) == ("cell", 0):
            return fold(label) not in self.vocabulary["term_lead"]
        return self.document.look(paragraph).opens_bold
