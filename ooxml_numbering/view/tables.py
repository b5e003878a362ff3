"""Tables as GitHub's Markdown has them: one line a row, and no table within a table."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ooxml_numbering.model.document import Container, Part


class Cell(NamedTuple):
    table: int
    row: int
    column: int


def outermost_cells(part: Part) -> dict[int, Cell]:
    """By paragraph index, the cell of the outermost table that holds the paragraph."""
    cells = {}
    for paragraph in part.paragraphs:
        container: Container | None = paragraph.container
        while container is not None:
            if container.kind == "cell":
                cells[paragraph.index] = Cell(container.table, container.row, container.grid_column)
            container = container.outer
    return cells


def table_lines(contents: Iterable[tuple[Cell, list[str]]]) -> Iterator[str]:
    """The rows that hold anything, from the escaped lines of each paragraph. The first row serves as the header."""
    rows: dict[int, dict[int, list[str]]] = {}
    for cell, lines in contents:
        rows.setdefault(cell.row, {}).setdefault(cell.column, []).extend(lines)
    columns = sorted({column for row in rows.values() for column in row})
    for position, row in enumerate(rows.values()):
        yield f"| {' | '.join('<br>'.join(row.get(column, ())) for column in columns)} |"
        if position == 0:
            yield f"|{' --- |' * len(columns)}"
