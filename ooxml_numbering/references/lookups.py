"""Build a table once, to look things up in it many times."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import wraps
from typing import TypeVar, TypeVarTuple

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")
_Owner = TypeVar("_Owner")
_Given = TypeVarTuple("_Given")


def by_key(pairs: Iterable[tuple[_Key, _Value]]) -> dict[_Key, list[_Value]]:
    """The values of each key, in their order."""
    table: dict[_Key, list[_Value]] = {}
    for key, value in pairs:
        table.setdefault(key, []).append(value)
    return table


def remembered(method: Callable[[_Owner, *_Given], _Value]) -> Callable[[_Owner, *_Given], _Value]:
    """Keep a method's results in its object. ``functools.cache`` would keep the object, and its document, for ever."""
    name = method.__qualname__

    @wraps(method)
    def recall(self: _Owner, *given: *_Given) -> _Value:
        results: dict[tuple[*_Given], _Value] = self.__dict__.get(name) or self.__dict__.setdefault(name, {})
        if given not in results:
            results[given] = method(self, *given)
        return results[given]

    return recall
