"""``rules``: what each type of finding means."""

from __future__ import annotations

import sys
import textwrap
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING

import click

from ooxml_numbering.cli.console import echo, echo_json, terminal_width
from ooxml_numbering.cli.options import format_option
from ooxml_numbering.settings import unknown_type

if TYPE_CHECKING:
    from ooxml_numbering.rules.rule import Rule

_FIELDS = ("severity", "default", "summary", "explanation", "failing", "passing")


@click.command(short_help="List the types of finding, or explain one.")
@click.argument("wanted", required=False, metavar="[TYPE]")
@format_option("text", "json")
def command(wanted: str | None, output_format: str) -> None:
    """List the types of finding, or explain a TYPE with a failing and a passing example.

    TYPE can be a pattern, such as 'toc-*'.
    """
    from ooxml_numbering.model.records import SCHEMA_VERSION
    from ooxml_numbering.rules.registry import all_rules

    rules = [rule for rule in all_rules() if wanted is None or fnmatchcase(rule.name.lower(), wanted.lower())]
    if wanted is not None and not rules:
        raise unknown_type(wanted, [rule.name for rule in all_rules()])
    if output_format == "json":
        records = [{"type": rule.name} | {name: getattr(rule, name) for name in _FIELDS} for rule in rules]
        echo_json({"schema_version": SCHEMA_VERSION, "rules": records})
    elif wanted is None:
        _list(rules)
    else:
        for number, rule in enumerate(rules):
            if number:
                echo()
            _explain(rule)


def _list(rules: list[Rule]) -> None:
    width = max((len(rule.name) for rule in rules), default=0)
    for rule in rules:
        head = f"{rule.name:<{width}}  {rule.severity:<7}  "
        summary = rule.summary + ("" if rule.default else " Off unless selected.")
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
