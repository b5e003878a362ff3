"""The one wording of a break, for clauses, inline items and captions."""

from __future__ import annotations


def break_message(kind: str, found: str, expected: str, before: str = "", last_missing: str = "") -> str:
    """For a skip with ``found`` 4, ``expected`` 3 and ``before`` 2: "3 is missing: 2 is followed by 4."."""
    if kind == "skip":
        missing = f"{expected} to {last_missing} are" if last_missing else f"{expected} is"
        return f"{missing} missing: " + (
            f"{before} is followed by {found}." if before else f"the list opens at {found}."
        )
    if kind == "reset":
        return f"The numbering starts again at {found} after {before}; {expected} was expected."
    if kind == "duplicate":
        return f"{found} is used twice; {expected} was expected."
    return f"{found} is out of order; {expected} was expected here."
