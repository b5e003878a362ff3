"""A typed reference to a clause that exists, where the words around it show that another is meant."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import chain, pairwise

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.drafts.references import field_references
from ooxml_numbering.language.punctuation import OPENING_QUOTES
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import MAIN_PART, Paragraph
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.references.fit import stems
from ooxml_numbering.references.lookups import by_key, remembered
from ooxml_numbering.references.typed.meaning import Meaning
from ooxml_numbering.references.typed.resolve import Resolution
from ooxml_numbering.rules.references.dangling import cites_reserved
from ooxml_numbering.rules.references.meant import Meant, clause_titled, own_clause
from ooxml_numbering.rules.references.wording import Faulty, findings_for
from ooxml_numbering.rules.rule import Rule
from ooxml_numbering.rules.terms.pointers import misplaced_meanings

_CAUSE = "The clauses were renumbered after the reference was typed, or the number is mistyped."
_BRACKETS = ("(", "（")
_HABIT = 4
_SAME_WORDS, _TERM_REACH = 6, 12  # words before a reference
_DEFINING_PARAGRAPHS = 12


def find(analysis: Analysis) -> Iterator[Finding]:
    typed, signs = analysis.typed_references, _Signs(analysis)
    found = [each for each in typed.all if each.matches and not each.mention.tentative]
    faults = chain(map(signs.fault_of, found), map(signs.circular, typed.field_conditions))
    faults = chain(faults, misplaced_meanings(analysis), _in_lists(found), _schedules(analysis))
    firsts = {each.cited: each for each in reversed(list(filter(None, faults)))}
    sure = (each for each in reversed(firsts.values()) if each.cited.belongs == "here")
    return findings_for(analysis, RULE, (each for each in sure if not cites_reserved(analysis, each.cited)))


def _faulty(cited: Resolution, meant: Meant | None, words: str) -> Faulty:
    return Faulty(cited, meant, f"“{cited.words}{words}.", _CAUSE, (cited.matches[0], meant.clause) if meant else cited)


def title_fault(analysis: Analysis, cited: Resolution, marks: tuple[str, ...] = _BRACKETS) -> Faulty | None:
    """What is wrong, if the title after the number, set off by one of these marks, is another clause's heading."""
    typed = analysis.typed_references
    words = typed.meaning(cited.paragraph, cited.span)
    if words.title_mark not in marks or any(map(words.title_fit, cited.matches)) or cited.belongs != "here":
        return None
    meant = clause_titled(typed, cited)
    if meant is None or any(outer in cited.matches for outer in meant.clause.lineage()):
        return None
    return _faulty(cited, meant, f" ({words.title})” gives the heading of another clause")


class _Signs:
    """Tries each sign of a wrong number on the references of one document."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._typed, self._tree = analysis.typed_references, analysis.tree

    def fault_of(self, cited: Resolution) -> Faulty | None:
        words = self._words(cited)
        if words.title and any(map(words.title_fit, cited.matches)):
            return self.circular(cited)
        is_marked = words.title and (words.title_mark in _BRACKETS or self._gives_headings(words.title_mark))
        if is_marked and (faulty := title_fault(self._analysis, cited, (words.title_mark,))):
            return faulty
        if cited.mention.is_this:
            own = self._other_own_clause(cited)
            return _faulty(cited, own, "” is called “this”, but the words stand in another clause") if own else None
        if cited.mention.is_relative:
            return None
        if not any(map(words.lies_that_way, cited.matches)):
            return _faulty(cited, None, f"” is said to be {cited.phrase.direction}, but that clause is not")
        if named := words.named_neighbour(cited.matches[0]):
            heading = self._typed.index.printed_heading(named)
            message = f"” cites a clause that does not mention “{heading}”, which is the heading of another"
            return _faulty(cited, Meant(named, named.citation), message)
        for other, reason in chain(self._defining(cited, words), self._usually_cited(cited, words)):
            near = self._typed.index.neighbours(cited.matches[0])
            is_near = other in near and other not in self._tree.around(cited.place)
            if is_near and words.sentence_fit(other) > words.sentence_fit(cited.matches[0]):
                return _faulty(cited, Meant(other, other.citation), reason)
        return self.circular(cited) or self._cites_definition(cited)

    @remembered
    def _words(self, cited: Resolution) -> Meaning:
        return self._typed.meaning(cited.paragraph, cited.span, cited.phrase)

    def _defining(self, cited: Resolution, words: Meaning) -> Iterator[tuple[Clause, str]]:
        """The neighbours that define a term which stands just before the reference, and not in the cited clause."""
        index, clause, lead = self._typed.index, cited.matches[0], words.lead[-_TERM_REACH:]
        names = [name for word in lead if (name := word.strip(",()[]")).istitle() and not self._uses(clause, name)]
        for other in index.neighbours(clause) if names else ():
            for paragraph in index.paragraphs_under(other)[:_DEFINING_PARAGRAPHS]:
                for each in self._analysis.definitions.of(paragraph) if any(n in paragraph.text for n in names) else ():
                    is_named = each.way in ("stated", "named") and each.term in " ".join(lead)
                    if is_named and not self._uses(clause, each.term):
                        yield other, f"” cites a clause that does not mention “{each.term}”, which another defines"

    @remembered
    def _uses(self, clause: Clause, term: str) -> bool:
        return any(term.lower() in each.text.lower() for each in self._typed.index.paragraphs_under(clause))

    def _usually_cited(self, cited: Resolution, words: Meaning) -> Iterator[tuple[Clause, str]]:
        """The one clause that the same words lead up to at two or more other places, if only this place differs."""
        counts = self._by_lead.get(tuple(words.lead[-_SAME_WORDS:]), {})
        if len(counts) == 2 and counts.get(cited.matches[0]) == 1:
            reason = "” differs from the number that follows the same words elsewhere"
            yield from ((clause, reason) for clause, count in counts.items() if count > 1)

    @cached_property
    def _by_lead(self) -> dict[tuple[str, ...], Mapping[Clause, int]]:
        leads = ((self._words(each).lead, each.matches[0]) for each in self._typed.all if each.matches)
        cited = by_key((tuple(lead[-_SAME_WORDS:]), clause) for lead, clause in leads if len(lead) >= _SAME_WORDS)
        return {lead: Counter(clauses) for lead, clauses in cited.items() if clauses[2:]}

    def _cites_definition(self, cited: Resolution) -> Faulty | None:
        clause = cited.matches[0]
        if clause.text[:1] not in OPENING_QUOTES or cited.phrase.mentions[1:]:
            return None
        defined = self._analysis.definitions.of(clause.paragraph)
        terms = [each.term for each in defined if each.way in ("stated", "pointer")]
        if not terms or {*stems(" ".join(each.term for each in defined))} & {*stems(cited.paragraph.text)}:
            return None
        return _faulty(cited, None, f"” cites the definition of “{terms[0]}”, which its sentence does not mention")

    def circular(self, cited: Resolution) -> Faulty | None:
        """What is wrong, if a clause is "subject to" itself, or cites itself with no "this"."""
        if not self._cites_itself(cited):
            return None
        is_field = self._typed.is_in_field(cited.paragraph, cited.mention)
        if is_field and (cited.paragraph, cited.matches[0]) not in self._field_targets:
            return None  # a stale field shows the clause's own number, which is a finding of its own
        if cited.phrase.is_condition:
            return _faulty(cited, None, "” makes the clause subject to itself")
        return _faulty(cited, None, "” is the number of the very clause that it stands in") if self._says_this else None

    @cached_property
    def _field_targets(self) -> set[tuple[Paragraph, Clause | None]]:
        return {(each.paragraph, each.target) for each in field_references(self._analysis)}

    @cached_property
    def _says_this(self) -> bool:
        """Whether the document's habit is to say "this" when a clause cites itself."""
        plain = sum(map(self._cites_itself, self._typed.all))
        return sum(each.mention.is_this for each in self._typed.all if each.matches) >= max(1, _HABIT * (plain - 1))

    def _cites_itself(self, cited: Resolution) -> bool:
        """Whether the words are the cited clause's own. Those after a list's last item may be the clause's above it."""
        tree, clause = self._tree, cited.matches[0] if cited.matches and not cited.inline else None
        if clause is None or cited.paragraph.part != MAIN_PART or tree.clause_before(cited.place) is not clause:
            return False
        is_shared = clause.scope.kind in ("schedule", "instrument") and not cited.phrase.scopes
        may_be_bodys = is_shared and cited.mention.lemma not in self._typed.context.schedule_words
        if may_be_bodys and self._typed.index.numbered(tree.scopes[0], cited.mention.head, cited.place):
            return False
        if cited.phrase.is_condition:
            return cited.paragraph is clause.paragraph or ")" not in clause.marker.brackets
        # A survival clause may list itself, and "this contract has 10 articles" stands in the tenth.
        is_plain = not (cited.mention.is_this or cited.mention.title or cited.phrase.mentions[1:])
        # A lead-in may cite its own clause for what one of its limbs says.
        is_whole = clause not in self._typed.index.children
        return is_plain and is_whole and cited.paragraph is clause.paragraph and len(cited.components) > 1

    @remembered
    def _gives_headings(self, mark: str) -> bool:
        """Words in quotation marks may be a defined term, unless the document gives headings so elsewhere."""
        meanings = ((each, self._words(each)) for each in self._typed.all if each.matches)
        return any(words.title_mark == mark and words.title_fit(each.matches[0]) == 1 for each, words in meanings)

    def _other_own_clause(self, cited: Resolution) -> Meant | None:
        typed, mention, around = self._typed, cited.mention, self._tree.around(cited.place)
        if any(clause in around for clause in cited.matches) or (mention.limbs and cited.phrase.mentions[1:]):
            return None  # in "this Section 2.1(a) and (b)", the word "this" goes with 2.1
        own = own_clause(typed, cited)
        if own is None or own.number == cited.number or own.number.startswith("("):
            return None
        # The tree may have missed the label. A plain number is printed in many places, so it must be nearby.
        is_near = "." in mention.head or typed.index.key(mention.head) in typed.printed.labels_under(around[-1])
        is_head_wrong = cited.matches[0].citation.partition("(")[0] != own.clause.citation.partition("(")[0]
        return None if is_head_wrong and is_near and typed.printed.has_stray(mention.head) else own


def _schedules(analysis: Analysis) -> Iterator[Faulty]:
    """The schedules that are cited with the title of another, after the number or just before it."""
    typed = analysis.typed_references
    for cited in typed.schedules if sum(scope.kind == "schedule" for scope in analysis.tree.scopes) > 1 else ():
        words = typed.meaning(cited.paragraph, cited.span, cited.phrase)
        if not cited.matches or words.title_fit(own := cited.matches[0]) or not typed.index.heading(own):
            continue
        titled = [each for each in typed.index.neighbours(own) if words.title_fit(each) == 1]
        if other := titled[0] if len(titled) == 1 else words.named_neighbour(own):
            message = f"” is cited with the title of another schedule, “{typed.index.printed_heading(other)}”"
            yield _faulty(cited, Meant(other, other.marker.core), message)


def _in_lists(found: list[Resolution]) -> Iterator[Faulty]:
    """The references that a list makes twice, and the ranges that end before they begin."""
    listed: set[tuple[Clause, tuple[str, ...]]] = set()
    for before, cited in pairwise(found):
        if before.phrase is not cited.phrase or before.mention.lemma != cited.mention.lemma:
            listed.clear()
            continue
        first, last = before.matches[0], cited.matches[0]
        listed.add((first, before.mention.limbs))
        is_repeated = (last, cited.mention.limbs) in listed and not cited.inline
        if is_repeated and cited.paragraph.text[: cited.phrase.start].strip():
            yield _faulty(cited, None, "” is cited twice in one list")
        elif last.parent is first.parent and last.number < first.number and cited.words == cited.number:
            yield _faulty(cited, None, f"” comes after {before.number}, so the list runs backwards")


RULE = Rule(
    name="misdirected-reference",
    severity="warning",
    summary="The clause exists, but the words around the reference show that another is meant.",
    explanation=(
        'A typed number stays as it is when clauses move. "Clause 8 (Liability)" is reported when Liability is the '
        'heading of another clause, and "this Section 6" when the words stand in Section 7. So are a clause "above" '
        "that is below, a clause that cites itself, a number that a list has twice, a range that runs backwards, "
        "words that name the heading of a neighbouring clause or a term that it defines, words that lead up to "
        "another number everywhere else, and a schedule cited with another's title."
    ),
    failing="1.\tPrice. The Buyer shall pay, subject to clause 2 (Liability).\n2.\tTitle. It passes on payment.\n"
    "3.\tLiability. It is limited to the Price.",
    passing="1.\tPrice. The Buyer shall pay, subject to clause 3 (Liability).\n2.\tTitle. It passes on payment.\n"
    "3.\tLiability. It is limited to the Price.",
    find=find,
)
