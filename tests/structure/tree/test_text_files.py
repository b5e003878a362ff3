"""Plain text as licences and exports have it."""

from textwrap import dedent

import pytest

import ooxml_numbering as on

WRAPPED = """
    1. Supply. The Grower shall deliver the whole of the crop to the
    Buyer at the packing shed, in the manner that is set out in section
    3. The Buyer shall unload it on the same day, and shall then weigh
    it on the scales that are described in more detail in the attached
    Schedule 1
    to this agreement, which the parties have both seen and which they
    have signed.

    2. Price. The Buyer shall pay for the weight that the scales show:
    (a) within ten days of delivery, if the crop is delivered on time; or
    (b) within thirty days of delivery, if it is late for any reason that
    is within the control of the Grower.

    3. Delivery. The Grower shall use clean crates.
"""


@pytest.fixture
def found(tmp_path):
    def check(text):
        path = tmp_path / "terms.txt"
        path.write_text(dedent(text), encoding="utf-8")
        return [(finding.type, finding.location) for finding in on.check(path).findings]

    return check


def test_a_reference_that_wraps_to_the_start_of_a_line_is_no_label(found):
    assert found(WRAPPED) == []


def test_faults_in_wrapped_text_are_still_found(found):
    assert found(WRAPPED.replace("(b)", "(c)")) == [("skip", "2(b)")]


def test_colour_codes_from_a_terminal_do_not_hide_a_label(found):
    assert found("1. Use is free.\n\x1b[1m2. Give credit.\x1b[0m\n3. Dutch law applies.") == []


@pytest.mark.parametrize(
    "text",
    [
        "1. Use is free.\n2. No warranty is given.\n(C) 2003 Orchard Software",
        "1. Use is free.\n**  2. No warranty is given.  **\n3. Dutch law applies.",
        "1. Terms\n1.0.1. Use means any use.\n1.1. Work means the work.",
        "1. You may:\na) copy it; and\nb) sell it.\n2. A sale under subsection 1b needs notice.",
        "1.1 Use is free, subject to Section 2.\n2.1 Give credit.\n2.2 Keep this notice, as Section 1.1 requires.",
        "1. Grant\n(a) You may use it.\n(b) You may sell it.\n(c) The rights in this Section 1(a) and (b) are final.",
    ],
    ids=["copyright sign", "boxed clause", "inserted before the first", "6b", "unprinted parent", "this and"],
)
def test_habits_of_licences_give_no_finding(found, text):
    assert found(text) == []
