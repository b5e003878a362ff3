"""Choose the languages in which a document is read.

Its words decide, because ``w:lang`` often tells only where the template was made. What the file declares breaks ties,
and unmasks a language that has no file but shares some words with one that has.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import chain, pairwise
from unicodedata import normalize

from ooxml_numbering.language.files import DEFAULT_LANGUAGE, code_of, language_codes, packaged_languages
from ooxml_numbering.language.letter_case import fold, starts_small
from ooxml_numbering.language.number_words import WORD
from ooxml_numbering.language.scripts import UNSPACED_LETTER
from ooxml_numbering.language.vocabulary import LABEL_LISTS, Vocabulary, load_vocabulary
from ooxml_numbering.model.document import Document, Paragraph

UNKNOWN_LANGUAGE = (
    "The language of the document was not recognised, so references typed in it were not read. "
    "The settings can name the language, and add words."
)
_NO_WORDS = "References typed in {} were not read, for want of its words for them. The settings can add words."

_ALL = load_vocabulary()
_SIGNS = frozenset("".join(language.signs for language in _ALL.files))
_SAMPLED_PARAGRAPHS, _SAMPLED_LENGTH = 24, 120
_TELLING = 2
"""The weight of a clue that is enough alone: a word for a clause, or one with a letter that English lacks."""
_CLOSE_SHARE, _FURTHER_LANGUAGE_SHARE = 0.7, 0.2
_THIN, _AMPLE = 4, 12
"""Scores below which English is kept in reserve, and above which English needs no second look."""
_LONGEST_HEADING = 80
_HEADING = re.compile(
    rf"\n({UNSPACED_LETTER}{{1,2}}|{WORD}(?:-{WORD}| [a-z]{{2,3}}(?= \d))?+(?= ?\d| (?:[IVX]+|\w)\b))"
)
_NUMBERED = re.compile(r"(\D{3,24}) (\d{1,3})\b(?![.,]\d)\W*(.?)")
_SHORTEST_SERIES, _LARGEST_STEP, _SERIES_SHARE = 3, 2, 0.5
_NO_HEADINGS = ("caption", "caption_equation", "alternative", "inline_citing", "part", "schedule")
_SENTENCE_WORDS, _FEWEST_WORDS_TO_DOUBT = 5, 20
_FOREIGN_SHARE, _FOREIGN_SHARE_IN_ENGLISH = 0.012, 0.25
"""English has no close relation that only its letters would betray."""
_COMMON_SHARE, _WORDS_TO_A_COMMON_ONE = 0.2, 14
_AGAINST_TAG = 2.2
"""How many times as many common words it takes to overrule a tag for a language that has no file."""


def vocabulary_for(document: Document, language: str | None, extra: Mapping[str, Iterable[str]]) -> Vocabulary:
    """The vocabulary of the languages that the setting names, or else of those that the document shows."""
    if document.kind == "latex" and not language:  # a contents file has no sentences to tell by
        return load_vocabulary(extra)
    found = list(language_codes(language)) if language else _detect(document)
    chosen = found or [DEFAULT_LANGUAGE]
    lines = ["", *[text for each in document.main.paragraphs if 0 < len(text := each.text) < _LONGEST_HEADING]]
    words = Counter(fold("\n".join(_HEADING.findall("\n".join(lines)))).splitlines())  # those before a number
    labels = _label_words().keys() & {*words, *(word[0] for word in words if word[0] in _ALL["number_opener"])}
    for word in () if language else sorted(labels):
        if _label_words()[word].isdisjoint(chosen):
            chosen.append(min(_label_words()[word], key=lambda code: (code != DEFAULT_LANGUAGE, code)))
    for word in labels:
        del words[word]
    if series := _series(document.main.paragraphs, words, share=_SERIES_SHARE if found else 0):
        known = load_vocabulary(extra, languages=chosen)
        learnt = [word for word in series if not any(word in known[name] for name in _NO_HEADINGS)]
        extra = {**extra, "clause": [*extra.get("clause", ()), *learnt]}
    notes = () if "citing" in extra else _notes(found)
    return load_vocabulary(extra, languages=chosen, notes=notes, recognised=bool(found))


def _series(paragraphs: Sequence[Paragraph], words: Counter[str], *, share: float) -> list[str]:
    """Those of the words that head a series: short lines that rise in number from 1, each with some text under it.

    A series must stretch over this ``share`` of the document, or it may be only the steps of a plan.
    """
    series: dict[str, list[tuple[int, int]]] = {word: [] for word in words if words[word] >= _SHORTEST_SERIES}
    for position, (paragraph, below) in enumerate(pairwise(paragraphs) if series else ()):
        match = len(paragraph.text) < _LONGEST_HEADING and _NUMBERED.match(paragraph.text)
        if match and not starts_small(match[3]) and paragraph.container.kind == below.container.kind == "body":
            series.get(fold(match[1]), []).append((position, int(match[2])))
    reach = share * len(paragraphs)
    return sorted(word for word, lines in series.items() if _rises(lines) and lines[-1][0] - lines[0][0] >= reach)


def _rises(lines: Sequence[tuple[int, int]]) -> bool:
    """Whether most steps go up a little and none goes back to the start. A fault must not hide its own series."""
    steps = [(below - above, later - earlier) for (above, earlier), (below, later) in pairwise(lines)]
    good = sum(distance > 1 and 0 < rise <= _LARGEST_STEP for distance, rise in steps)
    numbers = [number for _, number in lines]
    return len(lines) >= _SHORTEST_SERIES and numbers[0] == 1 and 1 not in numbers[2:] and 3 * good >= 2 * len(steps)


def _notes(codes: Sequence[str]) -> tuple[str, ...]:
    if not codes:
        return (UNKNOWN_LANGUAGE,)
    main = packaged_languages()[codes[0]]
    return () if main.lists.get("citing") else (_NO_WORDS.format(main.name),)


def _detect(document: Document) -> list[str]:
    """The codes of the document's languages, the main one first; none if it is written in one that has no file."""
    sample = _sample(document.main.paragraphs)
    text = normalize("NFC", fold(" ".join(sample)))
    clues = _clues().keys() & text.split()
    if not text.isascii():
        clues.update(_SIGNS.intersection(text))
    scores = _scores(clues)
    best = max(scores.values(), default=0)
    is_english = _AMPLE < best == scores[DEFAULT_LANGUAGE]  # then the tags, which cost time to read, are not needed
    declared = [] if is_english else list(map(code_of, document.languages()))
    preferred = [*declared[:1], DEFAULT_LANGUAGE, *declared]
    chosen: list[str] = []
    while scores and max(scores.values()) >= max(_TELLING, best * _FURTHER_LANGUAGE_SHARE):
        chosen.append(_likeliest(scores, text, preferred))
        clues = {clue for clue in clues if chosen[-1] not in _clues()[clue]}
        scores = _scores(clues)
    if best < _THIN:
        chosen += [DEFAULT_LANGUAGE, *filter(None, declared[:1])]
    is_known = is_english or (chosen[0] != DEFAULT_LANGUAGE and chosen[:1] == declared[:1])
    is_known = is_known or _is_written_in(chosen, text, sample, against_tag=declared[:1] == [None])
    return list(dict.fromkeys(chosen)) if is_known else []


def _likeliest(scores: Counter[str], text: str, preferred: Sequence[str | None]) -> str:
    """Of languages that score about the same, the one that has the text's letters: Russian has ы, and Bulgarian not."""
    least = max(scores.values()) * _CLOSE_SHARE
    close = sorted(code for code in scores if scores[code] >= least)
    if len(close) > 1 and DEFAULT_LANGUAGE not in close:
        foreign = {code: _foreign_letters([code], text) for code in close}
        close = [code for code in close if foreign[code] <= min(foreign.values()) + _FOREIGN_SHARE * len(text) / 2]
    return max(close, key=lambda code: (scores[code], -(*preferred, code).index(code)))


def _sample(paragraphs: Sequence[Paragraph]) -> list[str]:
    texts = [paragraph.text for paragraph in paragraphs[:: len(paragraphs) // (4 * _SAMPLED_PARAGRAPHS) | 1]]
    texts = list(filter(None, texts))
    step = len(texts) // _SAMPLED_PARAGRAPHS | 1  # odd, since two languages may take turns
    return [text[:_SAMPLED_LENGTH] for text in texts[::step]]


def _scores(clues: Iterable[str]) -> Counter[str]:
    return Counter(chain.from_iterable(map(_clues().__getitem__, clues)))


def _is_written_in(codes: Sequence[str], text: str, sample: Sequence[str], *, against_tag: bool) -> bool:
    """Whether the text has the letters of these languages, and enough different common words of the first.

    A related language has a few of those words, however long its text is. A few words are not doubted.
    """
    foreign = 0 if text.isascii() else _foreign_letters(codes, text)
    share = _FOREIGN_SHARE_IN_ENGLISH if codes[0] == DEFAULT_LANGUAGE else _FOREIGN_SHARE
    if foreign > max(_FEWEST_WORDS_TO_DOUBT, share * len(text)):
        return False
    common = packaged_languages()[codes[0]].common.split()
    sentences = (each.split() for each in sample if not each.istitle() and not each.isupper())
    words = [word for each in sentences if len(each) >= _SENTENCE_WORDS for word in each if word.isalpha()]
    if len(words) < _FEWEST_WORDS_TO_DOUBT or len(set(words)) < _SENTENCE_WORDS:
        return True
    needed = min(_COMMON_SHARE * len(common), len(set(words)) / _WORDS_TO_A_COMMON_ONE)
    if against_tag and common:
        needed = max(needed * _AGAINST_TAG, _THIN + 1)
    return len(set(common).intersection(text.split())) >= needed


def _foreign_letters(codes: Iterable[str], text: str) -> int:
    return len(re.findall(rf"[^\W\d_a-zºª{''.join(packaged_languages()[code].letters for code in codes)}]", text))


@cache
def _label_words() -> dict[str, set[str]]:
    """The languages of each word that a label can hold."""
    codes: dict[str, set[str]] = {}
    for code, language in packaged_languages().items():
        for word in (word for name in (*LABEL_LISTS, "number_opener") for word in language.lists.get(name, ())):
            codes.setdefault(word, set()).add(code)
    return codes


@cache
def _clues() -> dict[str, list[str]]:
    """For each word or sign, the languages that it speaks for, each as many times as its weight."""
    clues: dict[str, list[str]] = {}
    for code, language in packaged_languages().items():
        labels = {word for name in (*LABEL_LISTS, "citing") for word in language.lists.get(name, ()) if len(word) > 4}
        for clue in {*language.common.split(), *language.signs, *labels}:
            if len(clue) > 1 or not clue.isascii():
                clues.setdefault(clue, []).extend([code] * (_TELLING if clue in labels or not clue.isascii() else 1))
    return clues
