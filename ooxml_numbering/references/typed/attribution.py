"""Decide whether a typed reference is to this document, by its own words and by how the document uses its keyword."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass, field
from operator import attrgetter

from ooxml_numbering.evidence import REFERENCE
from ooxml_numbering.model.decisions import Decision
from ooxml_numbering.model.document import MAIN_PART, Paragraph
from ooxml_numbering.numbers.numerals import format_number
from ooxml_numbering.references.typed.clause_index import ClauseIndex, title_key
from ooxml_numbering.references.typed.context import Context
from ooxml_numbering.references.typed.mentions import Mention, Phrase
from ooxml_numbering.references.typed.printed import Printed
from ooxml_numbering.references.typed.resolve import Resolution

_BEYOND = 20
_FEW = 3
_NEAR = 250

_Facts = dict[str, object]
_Form = tuple[str, int, bool, bool]
"""A keyword's lemma, the periods in its number (-1 if bare), whether it has limbs, and whether it names the work."""


@dataclass(slots=True)
class _Tally:
    """The distinct numbers cited in one way."""

    found: set[str] = field(default_factory=set)
    sure: set[str] = field(default_factory=set)
    """Those found that could hardly match by chance, as a plain "section 5" could."""
    outside: set[str] = field(default_factory=set)
    missed: set[str] = field(default_factory=set)
    """Those that are neither found nor said to be outside."""
    names_itself: bool = False
    """Whether one says "this clause 4" or "clause 4 above"."""

    @property
    def resolves(self) -> bool:
        """Whether those that do not say whose clause they cite can be taken for this document's."""
        found, missed, outside = len(self.found), len(self.missed), len(self.outside)
        return found > 0 and (not outside or len(self.sure) >= missed or found >= missed + outside)

    @property
    def mostly_leads_out(self) -> bool:
        """Those that name a statute prove nothing against the rest, if the rest plainly resolve."""
        if len(self.sure) > 1 and len(self.found) >= _FEW * len(self.missed - self.outside):
            return False
        return len(self.outside) >= _FEW and len(self.outside) + len(self.missed) > 2 * len(self.sure) + 1

    @property
    def mostly_fails(self) -> bool:
        return len(self.missed) > max(_FEW, len(self.found))


class Attribution:
    """Judges the references of one document. It holds none of them, so it makes no cycle with them."""

    def __init__(self, index: ClauseIndex, context: Context) -> None:
        self.printed = Printed(index)
        self._index = index
        self._context = context
        self._keywords: defaultdict[str, _Tally] = defaultdict(_Tally)
        self._forms: defaultdict[_Form, _Tally] = defaultdict(_Tally)
        self._outside: dict[Paragraph, list[Mention]] = {}

    def count(self, cited: Resolution, *, is_field: bool = False) -> None:
        """Learn from a reference, before any is judged. A number in a field leads here by its bookmark."""
        phrase, mention, outermost = cited.phrase, cited.mention, cited.mention.outermost
        tally, form = self._keywords[outermost.lemma], self._forms[_form_of(phrase, mention)]
        number = " ".join(part for each in mention.lineage() for part in (each.head, *each.limbs))
        tally.names_itself |= not is_field and (outermost.is_this or bool(phrase.direction))
        if is_field or cited.matches:
            tally.found.add(outermost.head)
            form.found.add(number)
            # A statute's "section 4(2)" can find paragraph 4 by chance, but hardly its (2).
            is_exact = not cited.inline and (mention.limbs or mention.holder)
            if is_field or is_exact or "." in mention.head or phrase.says_where:
                tally.sure.add(outermost.head)
        elif not cited.scopes:
            tally.outside.add(outermost.head)
            self._outside.setdefault(cited.paragraph, []).append(outermost)
        else:
            self.printed.cited.setdefault(cited.paragraph, set()).add(mention.end)
            if not mention.tentative:
                tally.missed.add(outermost.head)
                # Items that one clause lacks fail together, and say little about their form.
                form.missed.add(cited.reached.citation if cited.reached and cited.holder else number)

    def of_clause(self, cited: Resolution) -> Decision:
        """Whether a cited clause is one of this document."""
        phrase = cited.phrase
        if not cited.scopes:
            is_named = phrase.leads in ("outside", "named")
            return REFERENCE.decide(names_other_work=is_named, names_absent_scope=not is_named)
        facts = self._own_words(cited) | self._number(cited) | self._keyword(cited)
        if cited.matches:
            context = self._context
            is_changed = context.is_changed(cited.paragraph, phrase) and context.amends_another
            is_lone = len(self._keywords[cited.mention.lemma].found) == 1
            is_amount = is_lone and cited.mention.tentative and not cited.mention.lemma
            return REFERENCE.decide(**facts, spoken_of_as_changed=is_changed, may_be_no_reference=is_amount)
        facts |= self._other_explanations(cited)
        decision = REFERENCE.decide(**facts)
        if decision.outcome == "silent":
            return decision  # the remaining facts take a pass over the document, and can only lower the score
        if not facts["form_fails"]:
            facts |= self._doubts(cited)
        return REFERENCE.decide(**facts, **self._whole_document(cited))

    def of_foreign(self, cited: Resolution) -> Decision:
        """The same for one that is known to name this document. All that is left to doubt is the reading."""
        return REFERENCE.decide(names_this_document=True, **({} if cited.matches else self._doubts(cited)))

    def of_whole(self, cited: Resolution) -> Decision:
        """Whether a cited schedule or figure is one of this document. Only its own words can tell."""
        phrase = cited.phrase
        is_bracketed = cited.paragraph.text.endswith("(", 0, phrase.start)
        return REFERENCE.decide(
            unqualified=True,
            names_this_document=phrase.leads == "here",
            names_other_work=phrase.leads == "outside"
            or (phrase.leads == "named" and not self._context.calls_itself(phrase.work)),
            # In "the Data Agreement (Schedule B)" the name is that of the schedule.
            follows_a_source=phrase.follows == "source" and not (cited.matches and is_bracketed),
            may_be_no_reference=cited.mention.tentative,
        )

    def _own_words(self, cited: Resolution) -> _Facts:
        mention, phrase = cited.mention, cited.phrase
        is_this = any(each.is_this for each in mention.lineage())
        title = title_key(mention.title) if mention.title else ""
        may_lead_out = not (is_this or phrase.direction or mention.outermost.is_relative)
        return {
            "names_this_document": phrase.leads == "here",
            "title_is_a_heading": title and any(self._index.headed(scope, title) for scope in cited.scopes),
            "called_this": is_this,
            "above_or_below": phrase.direction,
            "names_own_scope": phrase.scopes,
            "uses_own_name": phrase.leads == "named",
            "is_amended": may_lead_out and phrase.leads != "here" and self._context.is_amended(cited.paragraph, phrase),
            "leaves_the_schedule": may_lead_out and self._leaves_the_schedule(cited),
            "follows_a_source": phrase.follows == "source" and not self._context.calls_itself(phrase.source_name),
        }

    def _leaves_the_schedule(self, cited: Resolution) -> bool:
        context, phrase, lemma = self._context, cited.phrase, cited.mention.outermost.lemma
        if phrase.scopes or not lemma or lemma in context.schedule_words or not context.is_schedule_file:
            return False
        tally = self._keywords[lemma]
        has_own_word = any(self._keywords[word] != _Tally() for word in context.schedule_words)
        return not tally.names_itself and (has_own_word or len(tally.found) <= len(tally.missed))

    def _number(self, cited: Resolution) -> _Facts:
        if cited.matches:
            return {"found": True, "fits_the_numbering": True}
        index, outermost, reached = self._index, cited.mention.outermost, cited.reached
        numbers = () if outermost.is_relative else index.read(outermost.head)
        has_siblings = reached is not None and (reached in index.children or bool(reached.number.prefix))
        is_far = numbers and not reached and not index.has_numbers_near(numbers[0], outermost.lemma, _BEYOND)
        is_unlike = not (outermost.is_relative or has_siblings or any(map(index.has_shape, numbers)))
        # Where other clauses have a 1.1, a 2.1 is a lost sub-clause. A 2(1) is a statute's, unless it is usual here.
        may_have_children = has_siblings or cited.holder or (not is_unlike and any(each.prefix for each in numbers))
        is_usual = len(self._forms[_form_of(cited.phrase, cited.mention)].found) >= _FEW
        return {
            "parent_exists": has_siblings or cited.holder,
            "parent_undivided": reached and not (may_have_children or is_usual or self.printed.is_divided(reached)),
            "fits_the_numbering": not (is_far or is_unlike),
            "unlike_the_numbering": is_unlike,
            "far_from_the_numbering": is_far,
        }

    def _keyword(self, cited: Resolution) -> _Facts:
        outermost = cited.mention.outermost
        lemma, label_words = outermost.lemma, self._index.label_words
        tally, is_label = self._keywords[lemma], lemma in label_words
        form = self._forms[_form_of(cited.phrase, cited.mention)]
        has_others = len(tally.found) > bool(cited.matches)
        is_lone = cited.matches and not (has_others or is_label or tally.sure or outermost.is_relative)
        uses_another = label_words or any(each.found for each in self._keywords.values())
        return {
            "keyword_resolves": has_others and tally.resolves,
            "keyword_labels_clauses": is_label,
            "keyword_never_leads_out": not tally.outside,
            "keyword_of_statutes": not (is_label or has_others) and lemma in self._context.statute_words,
            "keyword_unused_here": uses_another and not (is_label or tally.found or outermost.is_relative),
            "keyword_mostly_leads_out": not is_label and tally.mostly_leads_out,
            "may_be_a_name": (is_lone and lemma in self._context.words_in_names)
            or (cited.matches and not tally.sure and self._is_loose(lemma)),
            "form_fails": (form.mostly_fails or (tally.mostly_fails and form.missed))
            and not (cited.matches and cited.phrase.says_where),
        }

    def _is_loose(self, lemma: str) -> bool:
        """Whether the word, such as "rule", may number other things here than clauses."""
        context = self._context
        return lemma in context.loose_words and not (lemma in self._index.label_words or context.calls_itself(lemma))

    def _other_explanations(self, cited: Resolution) -> _Facts:
        context, paragraph, phrase = self._context, cited.paragraph, cited.phrase
        outermost = cited.mention.outermost
        tally = self._keywords[outermost.lemma]
        outside, start = self._outside.get(paragraph, []), cited.mention.start
        first, last = (bisect_left(outside, edge, key=attrgetter("start")) for edge in (start - _NEAR, start + _NEAR))
        beside = {each.lemma for each in outside[first:last]}
        return {
            "number_cited_elsewhere": outermost.head and outermost.head in tally.outside,
            "beside_other_work": (outermost.lemma in beside or (beside and phrase.scopes))
            and cited.reached not in self._index.children,
            "precedes_a_name": not phrase.leads and context.precedes_a_name(paragraph, phrase),
            "pinpoints_a_title": phrase.follows == "title",
            "spoken_of_as_changed": context.is_changed(paragraph, phrase),
            "in_quotation_marks": context.is_quoted(paragraph, phrase),
            "in_a_note": paragraph.part != MAIN_PART,
            "in_revision_history": context.is_history(cited.place),
        }

    def _whole_document(self, cited: Resolution) -> _Facts:
        context, outermost = self._context, cited.mention.outermost
        is_proven = cited.phrase.leads != "named" and self._keywords[outermost.lemma].sure
        return {
            "amends_another": (context.is_titled_amendment and not is_proven) or context.amends_another,
            "no_list_nearby": outermost.is_relative and not self._has_list_like(cited),
        }

    def _has_list_like(self, cited: Resolution) -> bool:
        """Whether the clause around a bare "(f)" has a list that it could belong to."""
        mention = cited.mention
        labels = self.printed.labels_under(cited.reached) if cited.reached else ()
        readings = self._index.read(mention.head or mention.limbs[0])
        return any(format_number(value, each.family).lower() in labels for each in readings for value in (1, 2))

    def _doubts(self, cited: Resolution) -> _Facts:
        mention, index = cited.mention, self._index
        is_numbered = any(map(index.has_clauses, cited.scopes))
        lemma = mention.outermost.lemma
        is_loose = self._is_loose(lemma) and not self._keywords[lemma].sure
        return {
            "nothing_numbered": not is_numbered,
            "may_be_no_reference": mention.tentative or not mention.lemma or is_loose,
            "printed_unread": is_numbered and not mention.tentative and self.printed.may_have_target(cited),
            "content_unread": index.part.unread,
        }


def _form_of(phrase: Phrase, mention: Mention) -> _Form:
    return mention.lemma, mention.head.count(".") if mention.head else -1, bool(mention.limbs), phrase.leads == "named"
