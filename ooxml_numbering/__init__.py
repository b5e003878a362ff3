"""Compute the clause numbers that Word shows, find the broken ones, and annotate or repair a copy."""

from importlib import import_module

__version__ = "0.3.0"

# The stub lists each public name as "from MODULE import NAME as NAME". A name is imported on first use, so that a
# caller pays only for what it calls.
_STUB = __spec__.loader.get_data(__file__.rpartition(".")[0] + ".pyi").decode()
_MODULES = {words[3]: words[1] for words in map(str.split, _STUB.splitlines()) if words[:1] == ["from"]}

__all__ = sorted(_MODULES)


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(_MODULES[name], __name__), name)
    return value


def __dir__() -> list[str]:
    return sorted({*globals(), *_MODULES})
