"""The typed references of one document, each with the clause that it leads to."""

from __future__ import annotations

import re
from bisect import bisect_left
from dataclasses import replace
from functools import cached_property
from itertools import chain

from ooxml_numbering.language.scripts import UNSPACED
from ooxml_numbering.model.clauses import Clause, ClauseTree, Scope
from ooxml_numbering.model.document import Document, Paragraph
from ooxml_numbering.numbers.markers import MarkerGrammar
from ooxml_numbering.references.fit import Fit
from ooxml_numbering.references.lookups import by_key
from ooxml_numbering.references.typed.attribution import Attribution
from ooxml_numbering.references.typed.bare_numbers import BareNumbers
from ooxml_numbering.references.typed.clause_index import ClauseIndex
from ooxml_numbering.references.typed.context import Context
from ooxml_numbering.references.typed.grammar import mention_grammar
from ooxml_numbering.references.typed.meaning import Meaning
from ooxml_numbering.references.typed.mentions import Mention, Phrase
from ooxml_numbering.references.typed.reading import read_phrases
from ooxml_numbering.references.typed.resolve import Resolution, Resolver

_NOWHERE = -1
"""The place of a citation that does not stand in this document."""
_WORD_START = rf"(?<![\w.)])\S|[{UNSPACED}]"  # slow to compile, and a check has no use for it


class TypedReferences:
    """The typed references in the main text and the notes."""

    def __init__(self, document: Document, tree: ClauseTree, markers: MarkerGrammar) -> None:
        self.index = ClauseIndex(document.main, tree, markers)
        self.resolver = Resolver(self.index)
        self.fit = Fit(tree)
        self.vocabulary = markers.vocabulary
        self.all: list[Resolution] = []
        """Every cited clause number in reading order, wherever it leads. Those in fields are left out."""
        self.field_conditions: list[Resolution] = []
        """The numbers in fields that something is made "subject to"."""
        self.beside_fields: list[Resolution] = []
        """The typed parts of numbers that fields give the rest of, as the (b) after a field that shows 2.3."""
        self._document = document
        self._tree = tree
        grammar = mention_grammar(self.vocabulary)
        bare = BareNumbers(grammar, self.index.is_heading)
        phrases = list(read_phrases(document, tree, grammar, bare)) if tree.clauses else []
        self.context = Context(document.main, tree, self.vocabulary, phrases)
        self._attribution = Attribution(self.index, self.context)
        self.printed = self._attribution.printed
        schedule_words = self.context.schedule_words
        self._says_paragraph = {
            tree.scope_at(at) for _, at, each in phrases if each.mentions[0].lemma in schedule_words
        }
        self._own_words = {each.mentions[-1].lemma for _, _, each in phrases if each.leads in ("", "here")}
        self._phrases = by_key((paragraph, phrase) for paragraph, _, phrase in phrases)
        for each in phrases:
            self._add(*each)

    @property
    def is_amendment(self) -> bool:
        """Whether the document changes another, so that much of its numbering may be the other's."""
        return self.context.is_titled_amendment or self.context.amends_another

    def meaning(self, paragraph: Paragraph, span: tuple[int, int], phrase: Phrase | None = None) -> Meaning:
        """What the words around a number say about the clause that it means. It may be a field's result."""
        read = () if phrase else reversed(self._phrases.get(paragraph, ()))
        phrase = next((each for each in read if each.start < span[1] and span[0] < each.end), phrase)
        return Meaning(self.index, self.fit, paragraph, span, phrase)

    def citing(self, *lists: str) -> list[Resolution]:
        """What is cited by the words of other lists, as "Figure 3" is. None is looked up, so none has a target."""
        phrases = read_phrases(self._document, self._tree, mention_grammar(self.vocabulary, lists))
        return [
            Resolution(paragraph, phrase, mention, place, [], self._attribution.of_whole)
            for paragraph, place, phrase in phrases
            for mention in phrase.mentions
            if not self.is_in_field(paragraph, mention)
        ]

    @cached_property
    def schedules(self) -> list[Resolution]:
        """Each citation of a schedule by its number. ``scopes`` holds those that it can mean, ``matches`` a heading."""
        return self._whole_scopes("schedule", "citing_schedule")

    @cached_property
    def parts(self) -> list[Resolution]:
        """The same for each citation of a part or a chapter."""
        return self._whole_scopes("part", "citing_part")

    def resolve_foreign(self, cited: Resolution, *, whole: bool = False) -> Resolution:
        """Look here for what another file cites. With ``whole``, this file is the schedule that it names.

        Where the result has no match, it still ``belongs`` here only if the clause is certainly absent.
        """
        phrase = replace(cited.phrase, scopes=cited.phrase.scopes[:-1]) if whole else cited.phrase
        return self._look_up(cited.paragraph, phrase, cited.mention, everywhere=whole)

    def find(self, citation: str) -> Clause | None:
        """The clause that a citation standing alone names, with or without its keyword. "Figure 4" names none."""
        cited = self.read_alone(citation)
        return cited.target if cited else None

    def read_alone(self, citation: str) -> Resolution | None:
        grammar, text = mention_grammar(self.vocabulary), citation.strip()
        worded = (grammar.read(text, each.start()) for each in re.finditer(_WORD_START, text))
        bare = (grammar.read_bare(text, start) for start in (0, text.rfind(" ") + 1))
        read = chain(worded, (each for each in bare if each and grammar.ends_number(text, each.mentions[-1])))
        phrase = next((each for each in read if each and (each.start == 0 or each.scopes or each.says_where)), None)
        if phrase is None or phrase.leads == "outside" or phrase.mentions[0].tentative or not self._tree.clauses:
            return None
        paragraph = replace(self._tree.clauses[0].paragraph, text=text)
        return self._look_up(paragraph, phrase, phrase.mentions[0], everywhere=False)

    def _look_up(self, paragraph: Paragraph, phrase: Phrase, mention: Mention, *, everywhere: bool) -> Resolution:
        scopes = self.resolver.scopes_for(phrase, _NOWHERE, body_first=True)
        if everywhere and not phrase.scopes:
            scopes = self._tree.scopes
        judge = self._attribution.of_foreign
        return self.resolver.resolve(Resolution(paragraph, phrase, mention, _NOWHERE, scopes, judge))

    def _whole_scopes(self, *lists: str) -> list[Resolution]:
        cited = self.citing(*lists)
        for each in cited:
            named = replace(each.phrase, scopes=((each.mention.lemma, each.mention.head), *each.phrase.scopes))
            each.scopes = self.resolver.scopes_for(named, each.place, body_first=False) if each.mention.head else []
            headings = (self._tree.clause_at(scope.heading.index) for scope in each.scopes[:1] if scope.heading)
            each.matches = list(filter(None, headings))
        return cited

    def _add(self, paragraph: Paragraph, place: int, phrase: Phrase) -> None:
        scopes, last = self._scopes(phrase, place), phrase.mentions[-1]
        missing: set[Mention] = set()
        for mention in phrase.mentions:
            cited = Resolution(paragraph, phrase, mention, place, scopes, self._attribution.of_clause)
            if self.is_in_field(paragraph, mention):
                self._attribution.count(cited, is_field=True)
                self.field_conditions += [self.resolver.resolve(cited)] if phrase.is_condition and scopes else []
                if scopes and not mention.holder and (typed := self._typed_part(paragraph, mention)):
                    self.beside_fields.append(self.resolver.resolve(replace(cited, mention=typed, matches=[])))
                continue
            if scopes and phrase.scopes and mention.lemma != last.lemma and not mention.holder:
                # In "clause 4 and paragraph 2 of Schedule 1", the schedule may go with the paragraph alone.
                cited.phrase = replace(phrase, scopes=(), scope_starts=())
                cited.scopes = [*self.resolver.scopes_for(cited.phrase, place, body_first=True), *scopes]
            cited = self.resolver.resolve(cited) if scopes else self._apart_from_work(cited) or cited
            if cited.mention not in missing:  # a clause that holds a whole list is missing once
                self.all.append(cited)
                self._attribution.count(cited)
            if scopes and not cited.matches:
                missing.add(cited.mention)

    def _typed_part(self, paragraph: Paragraph, mention: Mention) -> Mention | None:
        own = self._field_spans[paragraph.part, paragraph.index]
        first, last = (
            own[bisect_left(own, (mention.start + 1, 0))][1],
            own[bisect_left(own, (mention.end + 1, 0)) - 1][0],
        )
        if mention.start < first and paragraph.text.startswith("(", first):
            limbs = mention.limbs[: paragraph.text.count("(", mention.start, first)]
            return replace(mention, end=first, closing=first, limbs=limbs, title="")
        is_limb = mention.start < last < mention.end and paragraph.text.startswith("(", last)
        return replace(mention, opening=last, start=last) if is_limb else None

    def _apart_from_work(self, cited: Resolution) -> Resolution | None:
        """In "clause 4.2 and section 9 of the Act", the work goes with the last number alone."""
        mention, last = cited.mention.outermost, cited.phrase.mentions[-1].outermost
        is_other_word = mention.lemma in self._own_words and last.lemma not in self._own_words
        is_other_form = is_other_word or ("." in mention.head and "." not in last.head)
        if (
            not is_other_form
            or last.opening == last.start
            or cited.paragraph.text.find(cited.phrase.work, last.end) < 0
        ):
            return None
        phrase = replace(cited.phrase, leads="", work="", scopes=(), scope_starts=())
        own = self.resolver.resolve(replace(cited, phrase=phrase, scopes=self._scopes(phrase, cited.place)))
        return own if own.matches else None

    def _scopes(self, phrase: Phrase, place: int) -> list[Scope]:
        """Where a phrase leads; nowhere, if it is to another work."""
        scope, first, context = self._tree.scope_at(place), phrase.mentions[0], self.context
        if phrase.leads in ("named", "outside") and context.is_title(phrase.work):
            phrase.leads = "named"
        elif phrase.leads == "outside":
            return []
        elif phrase.leads == "named":
            # In a schedule "the Agreement" is the body. In the body it may well be some other agreement.
            may_be_own = scope is not self._tree.scopes[0] or context.is_usual_own_name(phrase.work)
            if not (may_be_own and context.calls_itself(phrase.work)):
                return []
        # In British forms a schedule has paragraphs, and its "clause" is one of the body.
        is_own = first.lemma in context.schedule_words or first.is_this or first.is_relative or not first.lemma
        body_first = scope in self._says_paragraph and scope.schedule is not None and not is_own
        return self.resolver.scopes_for(phrase, place, body_first=body_first)

    @cached_property
    def _field_spans(self) -> dict[tuple[str, int], list[tuple[int, int]]]:
        """By paragraph, the end and the start of each result that Word computes."""
        fields = ((part, each) for part in self._document.parts for each in part.fields)
        computed = ((part, each) for part, each in fields if each.kind in ("REF", "SEQ", "STYLEREF") or each.label)
        return by_key(((part.name, each.paragraph_index), (each.end, each.start)) for part, each in computed)

    def is_in_field(self, paragraph: Paragraph, mention: Mention) -> bool:
        """Whether the number, or that of its holder, is a field's result. The field's bookmark says where it leads."""
        spans = self._field_spans.get((paragraph.part, paragraph.index), [])
        found = ((bisect_left(spans, (each.start + 1, 0)), each.end) for each in mention.lineage())
        return bool(spans) and any(at < len(spans) and spans[at][1] < end for at, end in found)
