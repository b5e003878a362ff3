"""Find the words that are written as defined terms are, with capitals in mid-sentence, and that nothing defines."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from ooxml_numbering.language.letter_case import fold, is_acronym
from ooxml_numbering.language.vocabulary import LABEL_LISTS, Vocabulary
from ooxml_numbering.model.document import MAIN_PART, Paragraph
from ooxml_numbering.terms.index import Key, Terms, Use

_REST = r"[\w&]*+(?:[‑-]\w++)*+"
_NUMBER_OR_CODE = re.compile(r"[ \xa0]*(?:v?\d|No\.|[_}>@]|\.\w)")
_NO_NOUN = re.compile(r"\A[^a-z]+s?\Z|[‑-][a-z]+(?:ed|ing)\Z")  # APIs, Oakby-approved
_PROSE = re.compile(r"(?<!\S)[a-z]{4}")
_SENTENCE_EDGE = re.compile(r"[.:()\[\]\t\n\0]")
_HEADING = re.compile(r"\0[^\w\0]*[\d.\s]*(?:\w{1,4}[.)]\s)?([^.:\0]{3,90}+)(?=[.:\0])")
_REACH, _ROOT = 80, 6  # characters: of context, and that the forms of a word share
_OFTEN, _VERY_OFTEN = 3, 6
Found = tuple[list[Use], bool]  # the uses of an undefined term, and whether it is surely a term


class _CapitalPatterns:
    def __init__(self, vocabulary: Vocabulary) -> None:
        of, link = vocabulary.pattern("reference_of"), vocabulary.pattern("term_link")
        link += rf" (?:{vocabulary.pattern('reference_the')} )?"
        # Capitalised words side by side: Statement of Work. A file name or a template's tag is none.
        self.run = re.compile(rf"[A-Z](?<![\w‑./@_{{<-].){_REST}(?:[ \xa0]++(?:{of} )?[A-Z]{_REST})*+")
        verbs, lead = vocabulary.pattern("term_means", "term_points"), vocabulary.pattern("term_lead")
        self.some_of = re.compile(rf" {vocabulary.pattern('term_counting')} {of} \w+ \Z")  # any of the Goods means
        self.explained = re.compile(rf"\W{{1,3}}(?:{lead} )?{verbs}\b| \((?:[A-Z]{{2,6}}s?\)|i\.e\.)")
        local = rf"{vocabulary.pattern('term_local')}[^,;]{{0,12}}, \w+"  # In this clause 6, the Value is
        self.naming = re.compile(rf"(?i)(?:{vocabulary.pattern('term_naming')}(?: \w+)?|{local})\W+\Z")
        self.name_before = re.compile(rf"((?:[A-Z]\w+ ){{1,3}}){link}\Z")
        title = rf" {vocabulary.pattern('term_document')}\b"  # the Deferred Pay plan
        initials = r", [A-Z]\w{1,3}\.| \((?:[a-z]+ )?\W?[A-Z]"
        self.name_after = re.compile(rf"{title}| {link}((?:[A-Z\d][\w-]* ?){{1,3}})|{initials}")


_patterns = lru_cache(maxsize=16)(_CapitalPatterns)


class Capitals:
    """Judges the capitalised words of one document. ``contract`` has the terms of the contract's other files."""

    def __init__(self, terms: Terms, contract: Sequence[Terms] = ()) -> None:
        self._terms, self._vocabulary, self._listed = terms, terms.vocabulary, terms.stems.listed
        self._patterns = _patterns(terms.vocabulary)
        mentions = [(key, one) for each in (terms, *contract) for key, found in each.mentioned.items() for one in found]
        self._labels = {key for key, _ in mentions}
        self._known = {key for key, mention in mentions if mention.may_explain}
        self._known |= self._listed("accepted_term", "reference_of", "term_determiner")
        # "Change in Control" is read as two runs.
        defined = [each.term for _, each in mentions if each.way != "mentioned"]
        self._known.update(terms.key(run) for term in defined for run in self._patterns.run.findall(term))
        longer = [key for each in (terms, *contract) for key in each.defined if len(key) > 1]
        self._roots = {tuple(stem[:_ROOT] for stem in key) for key in longer}  # License Fee, beside Licensed Fee
        self._stubs, self._last_words = {key[:-1] for key in longer}, {key[1] for key in longer if len(key) == 2}
        titles = (match[1] for match in _HEADING.finditer(f"\0{terms.text}\0") if not _PROSE.search(match[1]))
        self._headings = f" {' . '.join(' '.join(terms.key(each)) for each in titles)} "  # run-in headings too

    def undefined(self, *, are_new: bool = False) -> dict[Key, Found]:
        """Each term that has no definition. Where an edit brought it, one use of one word is enough."""
        runs: dict[Key, list[tuple[str, Use]]] = {}
        for key, before, use in self._runs() if "term_noun" in self._vocabulary.files[0].lists else ():
            runs.setdefault(key, []).append((before, use))
        verdicts = ((key, self._judge(key, places, is_new=are_new)) for key, places in runs.items())
        return {key: ([use for _, use in runs[key]], sure) for key, sure in verdicts if sure is not None}

    def _runs(self) -> Iterator[tuple[Key, str, Use]]:
        """Each run of capitalised words in the middle of a sentence that is not known, with the word before it."""
        terms, text, determiners = self._terms, self._terms.text, self._vocabulary["term_determiner"]
        for run in self._patterns.run.finditer(text):
            if terms.key(run[0]) in self._known:
                continue
            (start, end), words = run.span(), run[0].split()
            left, right = text[max(0, start - _REACH) : start], text[end : end + _REACH]
            before = left.rsplit(maxsplit=1)[-1].strip("(,") if left[-2:].strip() and left[-1].isspace() else ""
            opens_sentence = not (before[-1:].islower() or before.endswith(")")) or "\0" in before
            if opens_sentence and words[1:] and fold(words[0]) in determiners:
                before, start, opens_sentence = fold(words[0]), text.index(words[1], start + len(words[0])), False
            key = terms.key(text[start:end])
            is_explained = self._patterns.explained.match(right) and not self._patterns.some_of.search(left)
            if is_explained or (right.startswith(":") and left.endswith(("\n", "\t"))):
                self._known |= {key, terms.key(run[0])}  # it is defined, with no quotation marks
            is_in_note = left.rfind("[") > left.rfind("]") and "\0" not in left[left.rfind("[") :]
            if opens_sentence or is_in_note or _NO_NOUN.search(words[-1]) or _NUMBER_OR_CODE.match(right):
                continue
            is_in_prose = any(map(_PROSE.search, (_SENTENCE_EDGE.split(left)[-1], _SENTENCE_EDGE.split(right)[0])))
            if is_in_prose and key + terms.key(right.partition(" ")[2].partition(" ")[0])[:1] not in terms.defined:
                yield key, before, terms.at(start, end)

    def _judge(self, key: Key, places: list[tuple[str, Use]], *, is_new: bool) -> bool | None:
        """Whether the words are surely a term, or ``None`` if they are not taken for one."""
        uses = [use for _, use in places]
        if key in self._known or uses[0].paragraph.part != MAIN_PART:
            return None
        is_frequent = len(uses) >= _OFTEN
        is_variant = key[:-1] in self._stubs or tuple(stem[:_ROOT] for stem in key) in self._roots
        # A glossary is meant to hold every term that is used often, even one that is clear enough as it is.
        is_missed = is_frequent and self._terms.has_glossary
        if key in self._listed("common_name"):
            return (is_missed and key not in self._labels) or None
        words, lists = re.split("[ ‑-]", uses[0].words), ("term_determiner", "term_counting", "reference_this")
        determined, counted, own = (sum(before in self._vocabulary[name] for before, _ in places) for name in lists)
        is_counted = counted > 0  # a name takes "the" or "our", but not "any"
        is_usual, is_title = (key[-1:] in self._listed(name) for name in ("term_noun", "term_document"))
        is_own_name = (2 * own > len(uses) and not is_counted) or (own > 0 and key[-1:] in self._terms.defined)
        # A phrase that is used this much needs an entry, though it is a title, a label or two terms together.
        in_text = sum(key not in self._labels or use.paragraph.container.kind != "cell" for use in uses)
        is_central = is_missed and in_text >= _VERY_OFTEN and determined >= _OFTEN and len(key) > 1 and not is_own_name
        # Its last word does not make a name of "any Malicious Code", Approved Bank, or Privacy Rule by Security Rule.
        is_kind = is_missed and len(key) == 2 and (is_counted or key[1] in self._last_words or words[0][-2:] == "ed")
        is_one_term = is_central and all(map(str.istitle, words))
        if self._is_name(key[:1] if is_kind else key) or (self._is_compound(key) and not is_one_term):
            return None
        is_heading = f" {' '.join(key)} " in self._headings
        if promises := {self._definition_cited(use) for use in (uses[:_OFTEN] if is_central else uses)} - {None}:
            return (all(promises) and (is_central or not is_heading)) or None
        is_plain = is_usual and (not key[1:] or key[:1] in self._listed("term_word"))  # Fees, Initial Term
        if len(key) == 1:
            looks_so, is_sure = is_usual and determined > 0 and (is_frequent or is_new) and not is_own_name, True
        elif is_title:
            looks_so = self._terms.has_glossary and (is_frequent or (is_counted and len(uses) > 1)) and not is_own_name
            is_sure = is_central or (is_counted and (is_missed or is_variant))
        elif is_frequent:
            looks_so = is_variant or is_usual or is_counted or (is_missed and determined > 0)
            is_noun = is_usual or is_counted or 2 * determined > len(uses)  # unlike "a High Assurance certificate"
            is_sure = is_variant or is_plain or (is_missed and is_noun) or (is_usual and is_counted)
        else:
            looks_so = is_variant or (is_usual and len(key) <= _OFTEN and (is_plain or determined + len(uses) > 1))
            is_sure = is_variant or (is_plain and len(key) == 2 and key[:1] not in self._known)  # unlike Company Data
        is_in_name = sum(map(self._is_in_name, uses)) > (len(uses) - 1 if is_missed else len(uses) / 2)
        if not looks_so or is_in_name or (is_heading and not (is_missed and key[1:])):
            return None
        if any(map(is_acronym, words)) or self._is_brand(words[0]):
            return False if is_usual and is_missed else None
        return is_new or is_sure

    def _is_compound(self, key: Key) -> bool:
        """Whether known words stand side by side, as in "give the Buyer Confidential Information"."""
        ends = {0}
        for end in range(1, min(len(key), _REACH) + 1):
            if any(key[start:end] in self._known or key[start:end] in self._labels for start in ends):
                ends.add(end)
        return len(key) in ends

    def _is_brand(self, word: str) -> bool:
        """Whether a word that is never in small letters stands alone as a name does, or opens several names."""
        text, root = self._terms.text, re.escape(fold(word)[:_ROOT])
        if self._terms.key(word) in self._listed("term_noun", "term_word") or re.search(rf" {root}[a-z]*[ ,;]", text):
            return False
        uses = [*re.finditer(rf" {re.escape(word)}\b( [A-Z]\w+)?", text)]
        befores = {text[max(0, use.start() - _REACH) : use.start()].rpartition(" ")[2] for use in uses if not use[1]}
        is_alone = any(map(str.islower, befores - self._vocabulary["term_determiner"]))
        return is_alone or len({self._terms.key(use[1]) for use in uses if use[1]}) > _OFTEN

    def _is_name(self, key: Key) -> bool:
        """Whether it names a body, an office, a law or a place, by its chief noun or by any word or two."""
        end = next((at for at, stem in enumerate(key) if stem in self._vocabulary["reference_of"]), len(key))
        pieces = (key[at : at + length] for at in range(len(key)) for length in (1, 2))
        words = self._listed("name_word", "citing", "citing_several", "caption", *LABEL_LISTS)
        return key[end - 1 : end] in self._listed("name_noun") or not words.isdisjoint(pieces)

    def _is_in_name(self, use: Use) -> bool:
        """Whether it may be part of a longer name, or have initials: "Convention on the Sale of Goods (CISG)"."""
        text, (start, end) = use.paragraph.text, use.span
        links = self._patterns.name_after.match(text, end), self._patterns.name_before.search(text[:start][-_REACH:])
        return any(not (link[1] and self._is_compound(self._terms.key(link[1]))) for link in links if link)

    def _definition_cited(self, use: Use) -> bool | None:
        """True for "as defined below", False for "as defined in the Act" or after "called", and else ``None``."""
        after = use.paragraph.text[use.span[1] : use.span[1] + _REACH].lstrip(" ,(")
        if match := self._vocabulary.finder("term_as_defined").match(after):
            here = self._vocabulary.finder("reference_above", "reference_below", "reference_here")
            return bool(here.match(after[match.end() :].lstrip()))
        return False if self._patterns.naming.search(use.paragraph.text[: use.span[0]][-_REACH // 2 :]) else None


def brings_capitals(vocabulary: Vocabulary, added: Sequence[Paragraph], old: Sequence[Paragraph]) -> bool:
    """Whether some paragraphs have capitalised words, past their first letter, that the old ones lack."""
    runs = {run for each in added for run in _patterns(vocabulary).run.findall(each.text, 1)}
    text = "\0".join(each.text for each in old)
    return any(run not in text for run in runs)


def lender(terms: Terms) -> str:
    """The name of the document from which this one says that it takes definitions, unless the file holds that too."""
    vocabulary, text = terms.vocabulary, terms.text
    found = (re.finditer(re.escape(word), terms.folded) for word in vocabulary["term_borrowing"])
    for start in sorted(match.start() for matches in found for match in matches):
        paragraph, (offset, _) = terms.at(start, start)
        sentence = re.split(r"\.\s|\0", text[start : start + 4 * _REACH])[0]
        is_of_some = any(0 < offset - each.span[1] < _REACH // 4 for each in terms.definitions.of(paragraph))
        is_enclosed = terms.instrument(paragraph).kind != "body" and terms.tree.scopes[0].clauses
        if is_of_some or is_enclosed or not vocabulary.finder("term_glossary", "term_as_defined").search(sentence):
            continue
        is_own = vocabulary.finder("reference_this", "citing", "term_glossary").search
        runs = _patterns(vocabulary).run.finditer(sentence, len(sentence.partition(" ")[0]))
        names = [run[0] for run in runs if not is_own(sentence, max(0, run.start() - len(" these")), run.end())]
        titles = [fold(each.text) for each in terms.paragraphs if len(each.text) < _REACH and terms.has_glossary]
        enclosed = (fold(name) for name in names if " " in name or fold(name) in vocabulary["schedule"])
        if names and not any(name in title for name in enclosed for title in titles):
            return names[0]
    return ""
