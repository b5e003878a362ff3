"""Write automatic labels and number fields out as text."""

from __future__ import annotations

from copy import deepcopy

from ooxml_numbering.conversion.document import TracedDocument, first_argument, style_name
from ooxml_numbering.conversion.looks import SUFFIXES, Layout, mark_look, overlaid
from ooxml_numbering.conversion.result import Kind, Tally
from ooxml_numbering.model.document import Field, Paragraph
from ooxml_numbering.model.labels import Label
from ooxml_numbering.read.word.instructions import NUMBER_SWITCHES, parse_instruction
from ooxml_numbering.read.word.number_fields import NUMBER_FIELDS
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.rules.fields.slipped import displaced_fields
from ooxml_numbering.write import runs
from ooxml_numbering.write.elements import attribute, child, descendants, discard, ensure, insert, make, name_of
from ooxml_numbering.write.fields import replace_field, unlink_field
from ooxml_numbering.write.paragraphs import after_properties, clear_properties, get_property, set_numbering
from ooxml_numbering.write.styles import Indent, look_of, run_properties, set_indent

_RUNNING_HEAD = "It shows another number on each page, so it stays a field."
_STALE = "It is out of date or broken, which would no longer show if it were text. Run `fix` first."
_CITED = "A field that stays would lose the number that it shows."
_IN_PAGE_NUMBERS = "The page numbers repeat it, and would lose it."
_COLLECTED = "A table of figures collects its series, and would come out empty."
_COUNTED_WITH = "Another caption of its series stays a field, and would lose count."


def freeze(traced: TracedDocument, tally: Tally) -> None:
    freezer = _Freezer(traced, tally)
    freezer.freeze_fields()
    freezer.freeze_labels()
    if traced.document.has_tracked_changes and tally.counts["label"]:
        tally.notes.append("The frozen numbers will not follow a rejection of the tracked changes.")


class _Freezer:
    """What stays automatic keeps all that it is counted from: its list's levels down to its own, or its series."""

    def __init__(self, traced: TracedDocument, tally: Tally) -> None:
        self._traced, self._tally = traced, tally
        self._layout = Layout(traced)
        self._listed = [each for part in traced.document.parts for each in part.paragraphs if each.label]
        self._kept: dict[object, str] = {}  # the reason, by list and level or by the name of a series
        self._fields = self._number_fields()
        for paragraph in self._listed:
            if reason := traced.obstacle(paragraph):
                self._keep(paragraph.label, f"Its list has an item that cannot be changed. {reason}")
        for numbering in descendants(traced.draft.main, "pgNumType"):
            self._keep_style(attribute(numbering, "chapStyle") or "", _IN_PAGE_NUMBERS)
        for field in traced.document.main.fields:
            if field.kind == "TOC" and (switches := parse_instruction(field.instruction).switches):
                self._kept |= {switches[each].lower(): _COLLECTED for each in "ac" if each in switches}
        targets = {each.field: each.target for each in traced.analysis.field_references.citations}
        for field in (field for field, (_, reason) in self._fields.items() if reason):
            target = targets.get(field)
            self._keep(field.label or (target.label if target else None), _CITED)
            if field.kind == "STYLEREF":
                self._keep_style(first_argument(field), _CITED)
            elif field.kind == "SEQ":
                self._kept[first_argument(field)] = _COUNTED_WITH

    def _number_fields(self) -> dict[Field, tuple[Paragraph, str]]:
        """Each field that gives a number, with its paragraph and why it has to stay, if it does."""
        traced, found = self._traced, {}
        stale = {each.field for each in traced.analysis.all_stale if each.field.kind == "REF"}
        stale |= {each.field for each in traced.analysis.field_references.citations if each.target is None}
        stale |= traced.analysis.derived(displaced_fields).keys()
        for part in traced.document.parts:
            holders = {field.parent for field in part.fields if not field.shown}
            for field in part.fields:
                paragraph = part.paragraph(field.paragraph_index)
                if paragraph is None or field.end_index != field.paragraph_index or not _gives_number(field):
                    continue
                if field in holders or (field.parent and not field.shown):
                    reason = "Its instruction holds another field, or it is part of another's."
                elif field.kind == "STYLEREF" and part.kind in ("header", "footer"):
                    reason = _RUNNING_HEAD
                else:
                    reason = traced.obstacle(paragraph, traced.field_elements(part.name, field).begin)
                found[field] = paragraph, _STALE if field in stale else reason
        return found

    def _keep(self, label: Label | None, reason: str) -> None:
        if label:
            self._kept |= {(label.definition.list_id, level): reason for level in range(label.definition.level + 1)}

    def _keep_style(self, name: str, reason: str) -> None:
        for paragraph in self._listed if name else ():
            if paragraph.format.style_name == style_name(name):
                self._keep(paragraph.label, reason)

    def _why_kept(self, label: Label) -> str:
        return self._kept.get((label.definition.list_id, label.definition.level), "")

    def freeze_fields(self) -> None:
        traced = self._traced
        for field, (paragraph, reason) in self._fields.items():
            kind: Kind = "label" if field.kind in NUMBER_FIELDS else "caption" if field.kind == "SEQ" else "reference"
            text, elements = paragraph.text[field.start : field.end], traced.traces[paragraph.part].fields[field]
            if field.label:
                reason = reason or self._why_kept(field.label)
            elif field.kind == "SEQ":
                reason = reason or self._kept.get(first_argument(field), "")
            if reason:
                self._tally.leave(kind, paragraph, text, reason)
                continue
            if field.kind in NUMBER_FIELDS:
                replace_field(elements, text)
            else:
                unlink_field(elements)
            self._tally.counts[kind] += 1
            traced.touch(paragraph)

    def freeze_labels(self) -> None:
        traced = self._traced
        frozen: list[tuple[Paragraph, Label]] = []
        kept: list[tuple[Paragraph, Label]] = []
        for paragraph in self._listed:
            label = paragraph.label
            assert label is not None
            reason = self._why_kept(label)
            (kept if reason or label.definition.is_bullet else frozen).append((paragraph, label))
            if reason and not label.definition.is_bullet:
                self._tally.leave("label", paragraph, label.text, reason)
        style_ids = {paragraph.format.style_id for paragraph, _ in frozen}
        chains = {each for style_id in style_ids for each in traced.styles.chain(style_id)}
        numbered = {each for each in chains if get_property(traced.styles.by_id[each], "numPr") is not None}
        for paragraph, label in frozen:
            element = traced.element(paragraph)
            # What is left is numbering from a table style or from the defaults, which others rely on too.
            from_afar = get_property(element, "numPr") is None and not self._uses(paragraph, numbered)
            clear_properties(element, "numPr")
            if from_afar:
                set_numbering(element, 0, 0)
            self._write_out(paragraph, label)
        for paragraph, label in kept:
            if self._uses(paragraph, numbered):
                set_numbering(element := traced.element(paragraph), label.definition.num_id, label.definition.level)
                set_indent(element, Indent(paragraph.format.left, paragraph.format.first_line))
                traced.touch(paragraph)
        self._unlink_styles(numbered)
        if unsure := sum(label.uncertain for _, label in frozen if label.display):
            self._tally.notes.append(
                f"Word may show {unsure} of the labels otherwise. `labels` marks them as uncertain."
            )

    def _uses(self, paragraph: Paragraph, style_ids: set[str]) -> bool:
        return not style_ids.isdisjoint(self._traced.styles.chain(paragraph.format.style_id))

    def _unlink_styles(self, style_ids: set[str]) -> None:
        """This in place of ``numId`` 0 on each paragraph, which some validators and converters reject."""
        if not style_ids:
            return
        draft = self._traced.draft
        draft.part("styles")
        for style_id in style_ids:
            clear_properties(self._traced.styles.by_id[style_id], "numPr")
        for level in descendants(draft.part("numbering"), "lvl"):
            if attribute(child(level, "pStyle"), "val") in style_ids:
                discard(level, "pStyle")

    def _write_out(self, paragraph: Paragraph, label: Label) -> None:
        """Type the label, and say on the paragraph all that its level did."""
        traced, definition = self._traced, label.definition
        element = traced.element(paragraph)
        level = traced.level_element(definition.num_id, definition.level)
        properties, level_properties = ensure(element, "pPr"), child(level, "pPr")
        for setting in () if level_properties is None else level_properties.iterchildren("{*}*"):
            if name_of(setting) == "tabs":
                self._layout.add_stops(paragraph, setting)
            elif name_of(setting) != "numPr" and child(properties, name_of(setting)) is None:
                insert(properties, deepcopy(setting))
        indent, lead = Indent(paragraph.format.left, paragraph.format.first_line), ""
        align = attribute(child(level, "lvlJc"), "val")
        if label.display and align in ("right", "end", "center"):
            indent, lead = self._layout.align_label(paragraph, align), "\t"
        set_indent(element, indent)
        if label.display is not None:
            text = lead + label.display + SUFFIXES.get(definition.suffix, "\t")
            run = make(element, "r", *runs.text_elements(element, text))
            if look := overlaid(mark_look(element), look_of(child(level, "rPr"))):
                run.insert(0, run_properties(element, look))
            self._open_with(paragraph, run)
        self._tally.counts["label"] += bool(label.display)
        traced.touch(paragraph)

    def _open_with(self, paragraph: Paragraph, run: Element) -> None:
        """The number of an inserted or moved paragraph has to go with it, if that is rejected."""
        element = self._traced.element(paragraph)
        mark = get_property(element, "rPr")
        for insertion in [] if mark is None else descendants(mark, "ins", "moveTo")[:1]:
            wrapper = make(element, "ins", run)
            wrapper.attrib.update({**insertion.attrib, **make(element, "ins", id=next(self._traced.ids)).attrib})
            run = wrapper
        segments = self._traced.traces[paragraph.part].segments[paragraph.index]
        # Text before a deleted paragraph mark opens the line, and lies in an earlier element.
        first = next(segments[0].element.iterancestors("{*}p"), element) if segments else element
        first.insert(after_properties(first), run)


def _gives_number(field: Field) -> bool:
    if field.kind in ("REF", "STYLEREF"):
        return not NUMBER_SWITCHES.isdisjoint(parse_instruction(field.instruction).switches)
    return field.kind == "SEQ" or field.kind in NUMBER_FIELDS
