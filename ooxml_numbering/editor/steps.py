"""The steps of an edit as JSON, which ``data/steps.schema.json`` describes."""

from __future__ import annotations

import json
from collections.abc import Callable
from importlib.resources import files
from typing import Any

from ooxml_numbering.editor.addresses import Address
from ooxml_numbering.editor.editor import Editor, Text
from ooxml_numbering.errors import EditError
from ooxml_numbering.read.load import Source

SCHEMA: dict[str, Any] = json.loads(files("ooxml_numbering").joinpath("data/steps.schema.json").read_bytes())
_FORMS = {each["properties"]["op"]["const"]: each for each in SCHEMA["items"]["oneOf"]}
_TYPES = {"string": str, "boolean": bool}


def take_steps(editor: Editor, steps: object, find_file: Callable[[str], Source]) -> None:
    """``find_file`` gives the file that a step names."""
    if not isinstance(steps, list) or not steps:
        raise EditError('The steps must be a list, such as [{"op": "delete", "clause": "4.2"}].')
    inserted: dict[str, Address] = {}
    for number, step in enumerate(steps, 1):
        if fault := _fault(step):
            raise EditError(f"Step {number}: {fault}")
        places = {key: inserted.get(step[key], step[key]) for key in ("before", "after", "under") if key in step}
        clause = inserted.get(step.get("clause"), step.get("clause"))
        match step["op"]:
            case "insert":
                content = find_file(step["file"]) if "file" in step else Text(step.get("text", ""))
                inserted[f"step {number}"] = editor.insert(content, heading=step.get("heading"), **places)
            case "delete":
                editor.delete(clause, keep_number=step.get("keep_number", False))
            case "move":
                editor.move(clause, **places)
            case "replace":
                editor.replace(clause, step["old"], step["new"])


def _fault(step: Any) -> str:
    form = _FORMS.get(str(step.get("op"))) if isinstance(step, dict) else None
    if form is None:
        return f"Each step is an object whose “op” is one of {', '.join(_FORMS)}."
    known = form["properties"]
    for key, value in step.items():
        if key not in known:
            return f"{step['op']} takes no “{key}”. It takes {', '.join(known)}."
        if not isinstance(value, _TYPES[kind := known[key].get("type", "string")]):
            return f"“{key}” must be a {kind}" + (", in quotation marks." if kind == "string" else ".")
    if missing := [key for key in form["required"] if key not in step]:
        return f"“{missing[0]}” is missing."
    return "Give text or a file, not both." if "text" in step and "file" in step else ""
