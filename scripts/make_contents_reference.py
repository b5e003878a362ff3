"""Write docs/contents-rules.md from the packaged rule data.

Usage: python scripts/make_contents_reference.py [FILE]
"""

from __future__ import annotations

import argparse
import json
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
DATA = ROOT / "ooxml_numbering" / "data" / "toc"
CATEGORIES = {
    "numbering": "Numbering",
    "depth": "Depth",
    "unnumbered": "Unnumbered entries",
    "structure": "Structure",
    "duplicates": "Repeated titles",
    "pages": "Pages and links",
    "layout": "Layout",
    "punctuation": "Brackets and quotation marks",
    "direction": "Direction",
}
OPENING = """# Contents rules

<!-- Written by scripts/make_contents_reference.py from ooxml_numbering/data/toc. Edit those files, not this one. -->

[Tables of contents](contents.md) explains the terms, the engines and how to change a rule.
`ooxml-numbering rules NAME` prints a failing and a passing example.
"""

_CODE = re.compile(r"\\[A-Za-z@]+\*?(?:\{\w+\})?|\bw:\w+")


def reference() -> str:
    rules, fixes = (_load(name) for name in ("toc_rules_config.json", "toc_fixer_mapping.json"))
    sections = [OPENING]
    for category, heading in CATEGORIES.items():
        sections.append(f"## {heading}\n")
        sections += [_rule(name, rule, fixes[name]) for name, rule in rules.items() if rule["category"] == category]
    return "\n".join(sections)


def _load(name: str) -> dict:
    data = json.loads((DATA / name).read_text(encoding="utf-8"))
    del data["schema_version"]
    return data


def _rule(name: str, rule: dict, fix: dict) -> str:
    facts = [f"{rule['severity']}.", _marked_up(rule["description"])]
    facts += [f"`{key}` is {rule[key]}." for key in ("pages", "ratio") if key in rule]
    word = [_marked_up(rule["word"])]
    if triggers := rule.get("word_info"):
        word.append(f"INFO where it draws correctly (trigger {', '.join(f'`{each}`' for each in triggers)}).")
    if "word" in rule.get("on_request", ()):
        word.append("`check` reports it only when it is selected.")
    return (
        f"### `{name}`\n\n{' '.join(facts)}\n\n| | Reported when | Fix |\n| --- | --- | --- |\n"
        f"| LaTeX | {_marked_up(rule['latex'])}{_engines(rule['engines'])} | {_marked_up(fix['latex'])} |\n"
        f"| Word | {' '.join(word)} | {_marked_up(fix['word'])} |\n"
    )


def _engines(engines: list[str] | dict[str, list[str]]) -> str:
    if isinstance(engines, dict):
        by_trigger = "; ".join(f"`{trigger}` under {', '.join(names)}" for trigger, names in engines.items())
        return f" Prints wrong: {by_trigger}."
    return f" Prints wrong under {', '.join(engines)}." if engines else ""


def _marked_up(text: str) -> str:
    return _CODE.sub(lambda match: f"`{match[0]}`", text)


def main() -> None:
    parser = argparse.ArgumentParser(description="Write the reference of the contents rules.")
    parser.add_argument("file", nargs="?", type=Path, default=ROOT / "docs" / "contents-rules.md")
    file = parser.parse_args().file
    file.write_bytes(reference().encode())
    print(f"Wrote {file}")


if __name__ == "__main__":
    main()
