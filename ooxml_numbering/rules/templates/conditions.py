"""What the conditions of a template say about each other. They are compared as written, and never evaluated."""

from __future__ import annotations

from typing import Any

_Case = frozenset[tuple[str, str, bool]]
"""Facts: an expression, the constant that it is compared with if any, and the answer."""
Condition = frozenset[_Case]
"""The cases in which it holds. ``a or not b`` has two, and one that cannot hold has none."""

ALWAYS: Condition = frozenset([frozenset()])
_MOST_CASES = 64


def condition_of(node: Any, holds: bool) -> Condition:
    """That an expression, an ``if`` or a ``for`` which Jinja2 has parsed is true, or that it is false."""
    from jinja2 import nodes

    match node:
        case nodes.If():
            return condition_of(node.test, holds)
        case nodes.For():  # its body is rendered if there is something to repeat
            return condition_of(nodes.And(node.iter, node.test) if node.test else node.iter, holds)
        case nodes.Not():
            return condition_of(node.node, not holds)
        case nodes.And() | nodes.Or():
            left, right = condition_of(node.left, holds), condition_of(node.right, holds)
            return all_of(left, right) if isinstance(node, nodes.And) == holds else left | right
        case nodes.Const(value=value) | nodes.List(items=value) | nodes.Tuple(items=value):
            return ALWAYS if bool(value) == holds else frozenset()
        case nodes.Compare(ops=[nodes.Operand(op="eq" | "ne" as sign, expr=nodes.Const() as constant)]):
            return frozenset([frozenset([(repr(node.expr), repr(constant), (sign == "eq") == holds)])])
    return frozenset([frozenset([(repr(node), "", holds)])])


def all_of(cases: Condition, *others: Condition) -> Condition:
    """That they all hold. Of too many cases, only the facts that they share are kept."""
    for other in others:
        cases = frozenset(one | two for one in cases for two in other if not any(_denies(one, *fact) for fact in two))
        cases = frozenset([frozenset.intersection(*cases)]) if len(cases) > _MOST_CASES else cases
    return cases


def _denies(case: _Case, subject: str, constant: str, holds: bool) -> bool:
    equals = (value for own, value, is_true in case if is_true and own == subject and value not in ("", constant))
    return (subject, constant, not holds) in case or bool(holds and constant and any(equals))
