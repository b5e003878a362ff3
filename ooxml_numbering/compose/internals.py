"""What the composer relies on inside docxcompose, which promises none of it."""

from __future__ import annotations

import inspect
from importlib import metadata

from ooxml_numbering.errors import OoxmlNumberingError

SUPPORTED = "docxcompose>=2.2,<3"

# Steps of docxcompose's ``insert`` that the composer has already done, and so switches off.
REPLACED_STEPS = (
    "retain_formatting_from_default_styles",
    "add_referenced_parts",
    "add_images",
    "add_diagrams",
    "add_shapes",
    "add_styles",
    "add_styles_from_other_parts",
    "add_numberings",
    "restart_first_numbering",
    "add_footnotes",
    "renumber_bookmarks",
)
_CALLED = {
    "__init__": ("doc", "preserve_styles"),
    "insert": ("index", "doc", "remove_property_fields"),
    "append_index": (),
    "reset_reference_mapping": (),
    "numbering_part": (),
    "add_relationship": ("src_part", "dst_part", "relationship"),
    "fix_header_and_footers": ("doc",),
}
# Steps that are left to docxcompose. One that is in neither list might undo the composer's work.
_KEPT_STEPS = (
    "reset_reference_mapping",
    "_create_style_id_mapping",
    "remove_header_and_footer_references",
    "renumber_docpr_ids",
    "renumber_nvpicpr_ids",
    "fix_section_types",
    "fix_header_and_footers",
)


class ComposeError(OoxmlNumberingError):
    """A fragment cannot be added, or the installed docxcompose is not one that the composer can drive."""


def verify(composer: type) -> None:
    """Raise ``ComposeError`` unless docxcompose's ``Composer`` class has the shape that is relied on."""
    methods = {name for name in dir(composer) if inspect.isfunction(getattr(composer, name))}
    differences = [f"it has no {name}" for name in sorted({*_CALLED, *REPLACED_STEPS} - methods)]
    for name in sorted(methods.intersection(_CALLED)):
        parameters = tuple(inspect.signature(getattr(composer, name)).parameters)[1:]
        if parameters[: len(_CALLED[name])] != _CALLED[name]:
            differences.append(f"{name} takes other arguments")
    if not differences:
        steps = methods.intersection(inspect.unwrap(composer.insert).__code__.co_names) - {"insert"}  # type: ignore[attr-defined]
        differences += [f"insert no longer calls {name}" for name in REPLACED_STEPS if name not in steps]
        differences += [f"insert has a new step, {name}" for name in sorted(steps - {*REPLACED_STEPS, *_KEPT_STEPS})]
    if differences:
        raise ComposeError(
            f"The installed docxcompose ({metadata.version('docxcompose')}) differs from what the composer relies on: "
            f"{'; '.join(differences)}. It supports {SUPPORTED} and is tested with 2.2.0: "
            "run pip install docxcompose==2.2.0."
        )
