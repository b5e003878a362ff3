"""What a caller can change about a check."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from functools import partial
from typing import Any

from ooxml_numbering.errors import SettingsError
from ooxml_numbering.language.files import language_codes
from ooxml_numbering.language.vocabulary import Vocabulary, list_names, load_vocabulary
from ooxml_numbering.model.findings import SEVERITIES, Severity
from ooxml_numbering.settings.path_patterns import matches_path
from ooxml_numbering.settings.toc_options import TocOptions

_KINDS: dict[str, tuple[Any, str]] = {
    "severities": (Mapping, "a table from type of finding to severity"),
    "words": (Mapping, "a table from the name of a word list to its extra words"),
    "toc": (Mapping, "a table of options"),
    "language": (str | None, 'a text such as "de" or "de,en"'),
    "signing": (bool, "true or false"),
    "terms": (bool, "true or false"),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class _Choices:
    """What can be set for all files, and again for some. A type of finding may be a pattern, such as ``toc-*``."""

    select: Sequence[str] = ()
    """Only these types. Empty stands for every type that is on by default."""
    extend_select: Sequence[str] = ()
    """These types as well."""
    ignore: Sequence[str] = ()
    severities: Mapping[str, Severity] = field(default_factory=dict)
    words: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Extra words for the packaged lists, by the name of the list."""
    encoding: str | None = None
    """The encoding of text files that have no byte-order mark and are not UTF-8."""
    toc: Mapping[str, object] = field(default_factory=dict)
    """Options of the contents rules, such as ``expected_chapters``."""
    language: str | None = None
    """The code of the documents' language, or several with commas between. By default each document's own is found."""
    signing: bool = False
    """Whether to look as well for what must not remain at signing, such as placeholders and open comments."""
    terms: bool = False
    """Whether to check defined terms. ``signing`` checks them too."""

    def __post_init__(self) -> None:
        """Check each value, and keep it as a tuple or a dictionary of its own."""
        keep = partial(object.__setattr__, self)
        for name in ("select", "extend_select", "ignore", "paths", "exclude"):
            if hasattr(self, name):
                keep(name, _texts(getattr(self, name), name))
        for name, (kind, wanted) in _KINDS.items():
            if not isinstance(value := getattr(self, name), kind):
                raise SettingsError(f"{name} must be {wanted}, not {value!r}.")
        _require_among("severity", self.severities.values(), SEVERITIES)
        _require_among("word list", self.words, sorted(list_names()) if self.words else ())
        keep("severities", dict(self.severities))
        keep("words", {name: _texts(extra, f"words.{name}") for name, extra in self.words.items()})
        keep("toc", {str(name).replace("-", "_"): value for name, value in self.toc.items()})
        TocOptions.from_mapping(self.toc)
        if self.language is not None:
            language_codes(self.language)
        try:
            "a".encode("utf-8" if self.encoding is None else self.encoding)
        except (LookupError, TypeError, ValueError):
            raise SettingsError(f'Unknown encoding "{self.encoding}". Give a name such as cp1252 or utf-16.') from None


@dataclass(frozen=True, slots=True, kw_only=True)
class PathSettings(_Choices):
    """Settings for the files that match ``paths``. ``select``, ``encoding`` and ``language`` replace; others add."""

    paths: Sequence[str]

    def __post_init__(self) -> None:
        _Choices.__post_init__(self)
        if not self.paths:
            raise SettingsError("paths must hold at least one pattern.")


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings(_Choices):
    """Which rules run, how grave their findings are, and which words they know. Raises ``SettingsError``."""

    exclude: Sequence[str] = ()
    """Patterns for the files and folders that a scan leaves out."""
    per_path: Sequence[PathSettings] = ()
    """Applied in order, so a later entry wins."""
    root: str | os.PathLike[str] | None = None
    """The folder in which path patterns start: that of the settings file, or else the current one."""

    def __post_init__(self) -> None:
        _Choices.__post_init__(self)
        object.__setattr__(self, "per_path", tuple(self.per_path))
        if not all(isinstance(entry, PathSettings) for entry in self.per_path):
            raise SettingsError("per_path must be a list of PathSettings.")

    def for_path(self, path: str | None) -> Settings:
        """The settings that apply to one file."""
        narrowed = replace(self, per_path=()) if self.per_path else self
        for entry in self.per_path:
            if path is not None and matches_path(entry.paths, path, self.root):
                narrowed = narrowed.updated(entry)
        return narrowed

    def updated(self, choices: _Choices) -> Settings:
        """These settings with others laid over them. A type that the others select is no longer ignored."""
        select_again = (*choices.select, *choices.extend_select)
        still_ignored = [name for name in self.ignore if not _named(name, select_again)]
        # A later pattern to ignore beats the full names that were selected before it.
        newly_ignored = [name for name in (*self.select, *self.extend_select) if _named(name, choices.ignore)]
        ignore = (*choices.ignore, *(name for name in newly_ignored if name not in select_again))
        kept = {name: level for name, level in self.severities.items() if not _named(name, choices.severities)}
        words = {name: (*self.words.get(name, ()), *extra) for name, extra in choices.words.items()}
        return replace(
            self,
            select=choices.select or self.select,
            extend_select=(*(() if choices.select else self.extend_select), *choices.extend_select),
            ignore=(*still_ignored, *ignore),
            severities={**kept, **choices.severities},
            words={**self.words, **words},
            encoding=choices.encoding or self.encoding,
            toc={**self.toc, **choices.toc},
            language=choices.language or self.language,
            signing=choices.signing or self.signing,
            terms=choices.terms or self.terms,
        )

    def enables(self, finding_type: str, *, default: bool = True) -> bool:
        """Whether findings of this type are wanted. ``default`` is false for a rule that must be asked for.

        Ignoring beats selecting, but a full name beats a pattern.
        """
        selected = (*self.select, *self.extend_select)
        if finding_type in self.ignore or finding_type in selected:
            return finding_type not in self.ignore
        is_selected = _named(finding_type, selected) or (default and not self.select)
        return is_selected and not _named(finding_type, self.ignore)

    def severity_of(self, finding_type: str) -> Severity | None:
        """The severity set for this type by its name, or else by the last pattern that matches it."""
        by_pattern = (level for name, level in reversed([*self.severities.items()]) if fnmatchcase(finding_type, name))
        return self.severities.get(finding_type) or next(by_pattern, None)

    @property
    def named_types(self) -> list[str]:
        """Every type of finding, or pattern for types, that these settings mention."""
        lists = ((each.select, each.extend_select, each.ignore, each.severities) for each in (self, *self.per_path))
        return [name for own in lists for names in own for name in names]

    def require_types(self, known: Collection[str]) -> None:
        """Raise ``SettingsError`` for a type that is not known, since a misspelt selection would pass every file."""
        for name in self.named_types:
            if name not in known and not any(fnmatchcase(candidate, name) for candidate in known):
                raise unknown_name("type of finding", name, known, "`ooxml-numbering rules` lists them.")

    @property
    def vocabulary(self) -> Vocabulary:
        return load_vocabulary(self.words, languages=language_codes(self.language) if self.language else ())


def unknown_name(kind: str, name: object, known: Collection[str], hint: str = "") -> SettingsError:
    """The error for a name that is not among the known ones, with the nearest of them."""
    from difflib import get_close_matches

    nearest = "".join(f' Did you mean "{near}"?' for near in get_close_matches(str(name).lower(), list(known), n=1))
    return SettingsError(f'Unknown {kind} "{name}".{nearest} {hint or "The choices are: " + ", ".join(known) + "."}')


def _named(finding_type: str, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(finding_type, pattern) for pattern in patterns)


def _texts(value: Any, name: str) -> tuple[str, ...]:
    """A list of texts as a tuple. One text stands for a list of one."""
    texts = tuple(value) if isinstance(value, Iterable) and not isinstance(value, str | Mapping) else (value,)
    if all(isinstance(text, str) and text.strip() for text in texts):
        return texts
    raise SettingsError(f"{name} must be a list of texts, none of them blank, not {value!r}.")


def _require_among(kind: str, names: Iterable[object], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise unknown_name(kind, name, known)


def or_default(settings: Settings | None) -> Settings:
    """The settings that a caller gave, or the defaults."""
    if settings is not None and not isinstance(settings, Settings):
        raise TypeError(f"settings must be a Settings, not {type(settings).__name__}; load_settings() reads a file.")
    return settings or Settings()
