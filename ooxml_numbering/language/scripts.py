"""What the files of all languages say about letters. It holds in any document, since lists are pasted between them."""

from __future__ import annotations

import re

from ooxml_numbering.language.files import packaged_languages

_LANGUAGES = packaged_languages().values()

ALPHABETS = tuple(dict.fromkeys(letters for language in _LANGUAGES for letters in language.alphabets))
INSERTIONS = {word: rank for language in _LANGUAGES for word, rank in language.insertions.items()}
AMPERSAND_WORDS = frozenset(language.ampersand for language in _LANGUAGES)
TYPED_FOR = {typed: letter for language in _LANGUAGES for typed, letter in language.typed_for.items()}
LATIN_TWINS = {pair[0]: pair[1] for language in _LANGUAGES for pair in language.latin_twins}

# These stand in a character class.
_RANGES = dict.fromkeys(re.findall(".-.|.", "".join(each.letters for each in _LANGUAGES if not each.spaced)))
UNSPACED = "".join(_RANGES)
"""The scripts in which a word touches its neighbours or its particles. Each use takes 2 ms to compile."""
PARTICLES = "".join(language.particles for language in _LANGUAGES)

# Compiling a class takes a step for each character, so this one names the blocks outside East Asia, which are smaller.
_UNSPACED_THERE = "".join(each for each in _RANGES if each < "\u2500")
WORD_LETTER = rf"(?-i:[\x00-\u24ff\ufb00-\uff5a](?<![\W\d_{_UNSPACED_THERE}]))"
"""A regular expression for a letter that cannot stand next to a whole word."""
UNSPACED_LETTER = rf"(?:(?!{WORD_LETTER})[^\W\d_])"
