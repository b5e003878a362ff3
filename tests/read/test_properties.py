"""Property tests of the engine and the reader."""

import contextlib
import copy
import io
import zipfile
from dataclasses import dataclass
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

import ooxml_numbering as on
from ooxml_numbering.read.word import xml
from tests.support.reading import HIDDEN_MARK, abstract_of, deleted, inserted, item, list_level, text_box, tracked_mark
from tests.support.word import bookmark, docx, field, num, paragraph, parts, run, table, zipped

DEPTH = 4
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=120)
levels, starts = st.integers(0, DEPTH - 1), st.integers(0, 5)


@dataclass
class Level:
    start: int
    restart: int | None


def expected_values(lists, nums, items):
    """The rules as prose gives them: each value is found by looking back from the item, with no counters."""
    events, seen = {number: [] for number in lists}, set()

    def value_now(number, level):
        restart = lists[number][level].restart
        resets_below = level if restart is None or restart > level else restart
        for event_level, values in reversed(events[number]):
            if event_level >= level:
                return values[level]
            if event_level < resets_below:
                break
        return None

    for num_id, level in items:
        number, overrides = nums[num_id]
        now = [value_now(number, outer) for outer in range(level + 1)]
        values = [lists[number][outer].start if value is None else value for outer, value in enumerate(now)]
        if num_id not in seen and level in overrides:
            values[level] = overrides[level]
        elif now[level] is not None:
            values[level] += 1
        seen.add(num_id)
        events[number].append((level, values))
        yield tuple(values)


def keyed(keys, values):
    return st.fixed_dictionaries(dict.fromkeys(keys, values))


@seeded
@given(
    lists=keyed((1, 2), st.tuples(*[st.builds(Level, starts, st.none() | st.integers(0, DEPTH))] * DEPTH)),
    nums=keyed((1, 2, 3), st.tuples(st.integers(1, 2), st.dictionaries(levels, starts))),
    items=st.lists(st.tuples(st.integers(1, 3), levels), min_size=5, max_size=30),
)
def test_the_engine_agrees_with_a_plain_model(lists, nums, items):
    def written(index, level):
        restart = "" if level.restart is None else f'<w:lvlRestart w:val="{level.restart}"/>'
        return list_level(index, start=level.start, extra=restart)

    numbering = "".join(abstract_of(*map(written, range(DEPTH), rows), number=key) for key, rows in lists.items())
    numbering += "".join(num(key, number, overrides) for key, (number, overrides) in nums.items())
    found = on.labels(docx(*(item(level, num_id) for num_id, level in items), numbering=numbering))
    assert [(each.values, each.label) for each in found] == [
        (values, ".".join(map(str, values))) for values in expected_values(lists, nums, items)
    ]


def sample_parts(name):
    with zipfile.ZipFile(Path(__file__).resolve().parents[2] / "sample_docs" / name) as archive:
        return {part: archive.read(part) for part in archive.namelist() if "theme" not in part}


ODDITIES = parts(
    paragraph(
        field(
            'TOC \\o "1-2"',
            f'<w:hyperlink w:anchor="one">{run("1. Rent ")}{field("PAGEREF one", "1")}</w:hyperlink>',
        )
    ),
    item(0, content=bookmark("one", run("Rent")), properties='<w:outlineLvl w:val="0"/>'),
    item(1, content=field("REF one \\w", "1") + inserted(" (a) now; (b) later") + deleted(" then")),
    item(1, 2, properties=tracked_mark("del")),
    item(2, content=field("LISTNUM \\l 4") + field("AUTONUMLGL") + field("SEQ Table", "1"), properties=HIDDEN_MARK),
    table([paragraph(text_box(item())), item(3, content="")], [paragraph("(a)\tTyped, as clause 1.1 says")]),
    numbering=abstract_of(*map(list_level, range(DEPTH))) + num() + num(2, 1, {1: 4}),
    footnotes=f'<w:footnote w:id="2">{item()}</w:footnote>',
    header=item(),
)
SEEDS = [
    {name: content.encode() for name, content in ODDITIES.items()},
    sample_parts("sound-services-agreement.docx"),
    sample_parts("several-faults-nda.docx"),
]
VALUES = ["", "0", "1", "8", "9", "-1", "2147483648", "1e9", "²", "x", "%9%1", "end", "bullet", "ordinalText", "Clause"]
TAGS = "p r t pPr rPr numPr tbl tr tc del ins pPrChange txbxContent fldSimple sectPr lvl isLgl vanish basedOn".split()


def read_or_refuse(source):
    """Any other exception fails the test."""
    for read in (on.labels, lambda source: on.labels(source, view="rejected"), on.check):
        with contextlib.suppress(on.UnreadableDocument):
            read(source)


def mutate_bytes(data, random):
    data = bytearray(data)
    for _ in range(random.randint(1, 4)):
        start = random.randrange(len(data) + 1)
        length = random.choice([1, 1, 2, 4, 50])
        data[start : start + length] = random.randbytes(random.choice([length, length, 0]))
    return bytes(data)


def mutate_tree(data, random):
    root = etree.parse(io.BytesIO(data)).getroot()
    for _ in range(random.randint(1, 12)):
        elements = list(root.iterdescendants()) or [etree.SubElement(root, "empty")]
        element, other = random.choice(elements), random.choice(elements)
        match random.randrange(7):
            case 0:
                element.getparent().remove(element)
            case 1:
                other.append(copy.deepcopy(element))
            case 2:
                element.addnext(copy.deepcopy(element))
            case 3:
                element.tag = xml.TRANSITIONAL + random.choice(TAGS)
            case 4:
                element.attrib.clear()
                element.text = random.choice(VALUES)
            case _:
                for key in element.attrib:
                    element.set(key, random.choice(VALUES))
    return etree.tostring(root)


def with_mutated_part(named, mutate, random):
    name = random.choice([*named, *["word/document.xml", "word/document.xml", "word/numbering.xml"] * 5])
    return zipped(named | {name: mutate(named[name], random)})


each_mutation = given(named=st.sampled_from(SEEDS), random=st.randoms(use_true_random=True))


@seeded
@each_mutation
def test_a_mutated_archive_is_read_or_refused(named, random):
    read_or_refuse(mutate_bytes(zipped(named), random))


@seeded
@each_mutation
def test_a_part_with_mutated_bytes_is_read_or_refused(named, random):
    read_or_refuse(with_mutated_part(named, mutate_bytes, random))


@seeded
@each_mutation
def test_a_part_with_mutated_elements_is_read_or_refused(named, random):
    read_or_refuse(with_mutated_part(named, mutate_tree, random))
