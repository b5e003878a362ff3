"""What the conditions of a template say about each other. They are compared as written, and never evaluated."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, TypeAlias


class Condition(NamedTuple):
    kind: Literal["and", "or", "not", "equals", "true", "other"]
    parts: tuple[Any, ...] = ()
    """Conditions, for the first three kinds. Otherwise the operands, as text."""


Facts: TypeAlias = Mapping[Condition, bool]
ALWAYS = Condition("true")


def condition_of(node: Any) -> Condition:
    """From an expression, an ``if`` or a ``for`` that Jinja2 has parsed."""
    from jinja2 import nodes

    match node:
        case nodes.If():
            return condition_of(node.test)
        case nodes.For():  # its body is rendered if there is something to repeat
            return condition_of(nodes.And(node.iter, node.test) if node.test else node.iter)
        case nodes.And() | nodes.Or():
            parts = condition_of(node.left), condition_of(node.right)
            return Condition("and" if isinstance(node, nodes.And) else "or", parts)
        case nodes.Not():
            return negated(condition_of(node.node))
        case nodes.Const() | nodes.List() | nodes.Tuple():
            return ALWAYS if (node.value if isinstance(node, nodes.Const) else node.items) else negated(ALWAYS)
        case nodes.Compare(ops=[nodes.Operand(op="eq" | "ne" as sign, expr=nodes.Const() as value)]):
            equals = Condition("equals", (repr(node.expr), repr(value)))
            return equals if sign == "eq" else negated(equals)
    return Condition("other", (repr(node),))


def negated(condition: Condition) -> Condition:
    return condition.parts[0] if condition.kind == "not" else Condition("not", (condition,))


def implied_by(condition: Condition, value: bool = True) -> dict[Condition, bool]:
    """What is known once a condition has this value."""
    if condition.kind == "not":
        return implied_by(condition.parts[0], not value)
    facts = {condition: value}
    if condition.kind == ("and" if value else "or"):
        for part in condition.parts:
            facts |= implied_by(part, value)
    return facts


def value_of(condition: Condition, facts: Facts) -> bool | None:
    """``None`` if the facts leave it open."""
    if condition in facts:
        return facts[condition]
    match condition.kind:
        case "true":
            return True
        case "not":
            value = value_of(condition.parts[0], facts)
            return None if value is None else not value
        case "and" | "or":
            values, deciding = {value_of(part, facts) for part in condition.parts}, condition.kind == "or"
            return deciding if deciding in values else None if None in values else not deciding
        case "equals":
            held = (fact for fact, holds in facts.items() if holds and fact.kind == "equals")
            return False if any(fact.parts[0] == condition.parts[0] for fact in held) else None
    return None
