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
UNSPACED = "".join(dict.fromkeys(re.findall(".-.|.", "".join(each.letters for each in _LANGUAGES if not each.spaced))))
"""The scripts in which a word touches its neighbours or its particles. Each use takes a millisecond to compile."""
PARTICLES = "".join(language.particles for language in _LANGUAGES)

WORD_LETTER = rf"(?-i:[^\W\d_{UNSPACED}])"  # ignoring the case of so large a class is five times slower still
"""A regular expression for a letter that cannot stand next to a whole word."""
