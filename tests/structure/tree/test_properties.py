"""Random clause trees: sound ones are silent, one fault gives one finding, and nothing raises."""

from hypothesis import given, settings
from hypothesis import strategies as st

import ooxml_numbering as on
from ooxml_numbering.numbers.numerals import format_number
from tests.support.findings import found
from tests.support.word import docx, paragraph, table

SEEDED = settings(derandomize=True, max_examples=120, deadline=None)
TEXT = "The parties shall act in good faith."
PIECES = (
    "1.|2.|3.|1|1.0|1.1|1.2|2.1|2.1.1|0.|5A.|5A.1|4.a.|(a)|(b)|(h)|(i)|(ii)|(x)|(aa)|a)|A.|B.|I.|II.|A.1|T1|[3]|•|"
    "Schedule 1|Schedule 2|Part A|ANNEX|Article I|Section 1.01|1.1(a)|第一条|א.|OR|Contents|"
).split("|")
WORDS = ("", "\tHeading", " it means:", f" {TEXT}", " see clause 1.1(a); and", " (a) one (b) two", " “quoted", "\t7")


def typed_labels(steps):
    """The level and label of each paragraph of a sound contract numbered 1., 1.1, (a), (i)."""
    values, labels = [], []
    for step in steps:
        level = min(step, len(values))
        values = [*values[:level], (values[level] if level < len(values) else 0) + 1]
        own = format_number(values[-1], ("decimal", "decimal", "lowerLetter", "lowerRoman")[level])
        labels.append((level, (f"{own}.", f"{values[0]}.{own}", f"({own})", f"({own})")[level]))
    return labels


def written(labels):
    return [paragraph(f"{label}\t{TEXT}", left=720 * level) for level, label in labels]


@SEEDED
@given(st.lists(st.sampled_from([0, 1, 1, 2, 2, 2, 2, 3, 3]), min_size=1, max_size=80))
def test_a_sound_contract_is_silent_whether_typed_or_automatic(steps):
    labels = typed_labels(steps)
    assert found(*written(labels)) == found(*(paragraph(TEXT, level=level) for level, _ in labels)) == []


@SEEDED
@given(st.lists(st.sampled_from([0, 1, 1, 1, 2, 2]), min_size=5, max_size=40), st.data())
def test_a_repeated_paragraph_is_one_duplicate(steps, data):
    labels = typed_labels(steps)
    at = data.draw(st.integers(1, len(labels) - 1))
    findings = found(*written([*labels[: at + 1], *labels[at:]]))
    assert [finding[0] for finding in findings] == ["duplicate"]


@SEEDED
@given(
    st.lists(
        st.tuples(
            st.sampled_from(PIECES), st.sampled_from(WORDS), st.sampled_from([None, None, 0, 1, 2]), st.booleans()
        ),
        max_size=25,
    )
)
def test_any_jumble_of_labels_is_checked_and_outlined(lines):
    paragraphs = [(paragraph(label + words, level=level), in_cell) for label, words, level, in_cell in lines]
    document = docx(*(table([xml]) if in_cell else xml for xml, in_cell in paragraphs))
    assert all(0 <= finding.paragraph_index < len(lines) for finding in on.check(document).findings)
    blocks = on.outline(document).blocks
    assert all(block.parent is None or block.parent < block.paragraph_index for block in blocks)
