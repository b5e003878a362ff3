"""Write docs/rules.md and docs/api.md from the code.

Usage: python scripts/make_reference.py [FOLDER]
"""

from __future__ import annotations

import argparse
import dataclasses
import inspect
import re
from functools import cached_property
from pathlib import Path
from typing import Any

import ooxml_numbering
from ooxml_numbering import compose, toc
from ooxml_numbering.contents.config import load_config
from ooxml_numbering.rules.registry import all_rules
from ooxml_numbering.rules.rule import Rule

NOTICE = "<!-- Written by scripts/make_reference.py. Edit the code, not this file. -->"
INTERNAL = {"named_types", "vocabulary", "enables", "severity_of", "require_types", "read_request", "untitled"}
"""Names that only the package itself is meant to call. What the reference shows is promised."""
_CODE = re.compile(r"\\[A-Za-z@]+\*?(?:\{\w+\})?|\bw:\w+")


def rules_page() -> str:
    contents, rules = load_config().rules, all_rules()
    lines = [
        f"# Rules\n\n{NOTICE}\n",
        "`ooxml-numbering rules TYPE` explains a rule, with a failing and a passing example. A doubtful finding has a "
        "lower severity than the one listed.\n",
        "## Contracts\n",
        *(_item(rule, _runs(rule)) for rule in rules if rule.name not in contents),
        "\n## [Tables of contents](contents.md)\n",
        f"<details>\n<summary>The {len(contents)} contents rules</summary>\n",
        *(_item(rule) for rule in rules if rule.name in contents),
        "\n</details>\n",
    ]
    return "\n".join(lines)


def _item(rule: Rule, runs: str = "") -> str:
    return f"- `{rule.name}` ({rule.severity}{runs}): {_CODE.sub(lambda code: f'`{code[0]}`', rule.summary)}"


def _runs(rule: Rule) -> str:
    flags = [flag for flag, on in (("`--terms`", rule.terms), ("`--signing`", rule.signing)) if on]
    return "" if rule.default else f", with {' or '.join(flags) or '`--select`'}"


def api_page() -> str:
    lines = [f"# Python API\n\n{NOTICE}\n\n`help()` on any name gives its full description and its types."]
    for module in ooxml_numbering, compose, toc:
        lines.append(f"\n## `{module.__name__}`\n")
        named = [(name, getattr(module, name)) for name in module.__all__ if name not in INTERNAL]
        for name, value in sorted(named, key=lambda pair: (_kind(pair[1]), pair[0])):
            if module is ooxml_numbering or name not in ooxml_numbering.__all__:
                lines += _describe(name, value)
    return "\n".join(lines) + "\n"


def _kind(value: Any) -> int:
    """Functions come first, then classes, then exceptions."""
    return inspect.isclass(value) + (inspect.isclass(value) and issubclass(value, Exception))


def _describe(name: str, value: Any) -> list[str]:
    summary = (inspect.getdoc(value) or "").partition("\n")[0].replace("``", "`")
    if _kind(value) != 1:
        return [f"- `{name}{'' if _kind(value) else _signature(value)}`: {summary}"]
    is_record = dataclasses.is_dataclass(value) or issubclass(value, tuple)
    public = {name: member for name, member in vars(value).items() if _is_public(name)}
    attributes = (
        [each.name for each in dataclasses.fields(value) if each.repr] if dataclasses.is_dataclass(value) else []
    )
    attributes += getattr(value, "_fields", ())
    attributes += [name for name, member in public.items() if isinstance(member, property | cached_property)]
    methods = [
        f"`{name}{_signature(getattr(value, name))}`"
        for name in public
        if inspect.isroutine(getattr(value, name)) and name not in attributes
    ]
    shown = [name for name in attributes if _is_public(name)]
    members = [f"`{', '.join(shown)}`"] * bool(shown) + methods
    return [
        f"- `{name}{'' if is_record else _signature(value)}`: {summary}",
        *[f"  {', '.join(members)}"] * bool(members),
    ]


def _is_public(name: str) -> bool:
    return not name.startswith("_") and name not in INTERNAL


def _signature(function: Any) -> str:
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    return str(inspect.Signature([each.replace(annotation=each.empty) for each in parameters]))


def main() -> None:
    parser = argparse.ArgumentParser(description="Write the references of the rules and of the Python API.")
    parser.add_argument("folder", nargs="?", type=Path, default=Path(__file__).resolve().parents[1] / "docs")
    folder = parser.parse_args().folder
    for name, page in ("rules.md", rules_page()), ("api.md", api_page()):
        (folder / name).write_bytes(page.encode())
        print(f"Wrote {folder / name}")


if __name__ == "__main__":
    main()
