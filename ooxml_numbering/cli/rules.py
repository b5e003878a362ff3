"""``rules``: what each type of finding means."""

from __future__ import annotations

import sys
import textwrap
from fnmatch import fnmatchcase

import click

from ooxml_numbering.cli.console import echo, echo_json, terminal_width
from ooxml_numbering.cli.options import format_option
from ooxml_numbering.model.records import SCHEMA_VERSION
from ooxml_numbering.rules.registry import all_rules
from ooxml_numbering.rules.rule import Rule
from ooxml_numbering.settings import Settings

_FIELDS = ("severity", "default", "summary", "explanation", "failing", "passing")


@click.command(short_help="List the types of finding, or explain one.")
@click.argument("wanted", required=False, metavar="[TYPE]")
@format_option("text", "json")
def command(wanted: str | None, output_format: str) -> None:
    """List the types of finding, or explain a TYPE with a failing and a passing example.

    A pattern, such as 'toc-*', lists the types that match it.
    """
    rules = [rule for rule in all_rules() if wanted is None or fnmatchcase(rule.name.lower(), wanted.lower())]
    if wanted is not None and not rules:
        Settings(select=wanted).require_types([rule.name for rule in all_rules()])
    if output_format == "json":
        records = [{"type": rule.name} | {name: getattr(rule, name) for name in _FIELDS} for rule in rules]
        echo_json({"schema_version": SCHEMA_VERSION, "rules": records})
    elif len(rules) == 1:
        _explain(rules[0])
    else:
        _list(rules, fold=wanted is None)


def _list(rules: list[Rule], *, fold: bool) -> None:
    folded = [rule.name for rule in rules if fold and rule.name.startswith("toc-")]
    rows: list[tuple[str, str, str]] = [
        (rule.name, rule.severity, rule.summary + " Off unless selected." * (not rule.default))
        for rule in rules
        if rule.name not in folded
    ]
    if folded:
        rows.append(("toc-*", "", f'{len(folded)} rules for tables of contents, which `rules "toc-*"` lists.'))
    width = max(len(name) for name, _, _ in rows)
    for name, severity, summary in rows:
        head = f"{name:<{width}}  {severity:<7}  "
        if sys.stdout.isatty():
            _echo_folded(summary, head)
        else:
            echo(head + summary)
    echo()
    echo("`ooxml-numbering rules TYPE` explains one, with examples.")


def _explain(rule: Rule) -> None:
    echo(f"{rule.name} ({rule.severity}{'' if rule.default else ', off unless selected'})")
    for paragraph in (rule.summary, *rule.explanation.split("\n\n")):
        echo()
        _echo_folded(" ".join(paragraph.split()))
    for heading, example in ("Fails:", rule.failing), ("Passes:", rule.passing):
        echo()
        echo(heading)
        for line in example.strip("\n").expandtabs(4).splitlines():
            echo(f"    {line}".rstrip())


def _echo_folded(text: str, head: str = "") -> None:
    width = max(terminal_width(), len(head) + 30)
    for line in textwrap.wrap(text, width, initial_indent=head, subsequent_indent=" " * len(head)):
        echo(line)
