"""A template is judged before it is rendered. docxtpl's own rendering bears the judgement out."""

import io
import subprocess
import sys

import pytest
from docxtpl import DocxTemplate

import ooxml_numbering as on
from tests.compose.documents import composed, one_clause, saved
from tests.support.word import bookmark, docx, field, paragraph, run

MARKED = bookmark("_Ref1", run("The Supplier shall insure."))
CITING = run("The policy under clause ") + field("REF _Ref1 \\r \\h", "1.2") + run(" is shown.")


def template(*lines):
    """Sub-clauses from 1.2 on. A line that is one paragraph tag has no number, unless it opens with "+"."""
    blocks = (paragraph(line.lstrip("+"), level=None if line.startswith("{%p") else 1) for line in lines)
    return docx(paragraph("Fees", level=0), paragraph("The Customer shall pay.", level=1), *blocks)


def found(source, kind="template-risk"):
    return [finding for finding in on.check(source).findings if finding.type == kind]


def rendered(source, **values):
    made = DocxTemplate(io.BytesIO(source))
    made.render(values)
    return made


@pytest.mark.parametrize(
    ("lines", "when"),
    [
        (["{% if x %}It is insured.{% endif %}"], "When “x” is false"),
        (["{% if x %}{% else %}It is insured.{% endif %}"], "When “x” is true"),
        (["{%r if x %}It is insured{%r endif %}."], "When “x” is false"),
        (["{% if x %}It is insured.{% elif x is none %}It is not.{% endif %}"], "When “x” and the conditions after"),
        (["{% for y in x %}{{ y }} {% endfor %}"], "When “x” is empty"),
        (["{% if x %}", "It is insured.", "{% endif %}"], "Whatever “x” is"),
        (["{% if x %}It is insured.", "It is stored.{% endif %}"], "When “x” is false"),
        (["{% set y = x %}"], "Once the template is rendered"),
        (["It is {% if x %}not {% endif %}insured."], None),
        (["{% if x %}It is insured.{% else %}It is not.{% endif %}"], None),
        (["{% if x %}It is insured.{% endif %}{% if not x %}It is not.{% endif %}"], None),
        (["{% if x %}It is insured.", "{% endif %}It is stored."], None),
        (["{%p if x %}", "{% if x %}It is insured.{% endif %}", "{%p endif %}"], None),
        (["+{%p if x %}", "It is insured.", "+{%p endif %}"], None),
        (["{% for y in [1, 2] %}{{ y }} days {% endfor %}"], None),
        (["It is {% if x", " %}not {% endif %}insured."], None),
        (["{% raw %}{% if x %}{% endraw %} is a tag."], None),
    ],
)
def test_a_phantom_is_foretold_exactly_when_some_value_leaves_one(lines, when):
    source = template(*lines, "Interest accrues.")
    assert [finding.message[: len(when or "")] for finding in found(source)] == ([when] if when else [])
    assert found(source, "template-tag") == []
    assert any(found(rendered(source, x=value), "phantom") for value in ([], ["Steel"])) == bool(when)


@pytest.mark.parametrize(
    ("around_target", "around_reference", "when"),
    [
        ("x", None, "“x” is false"),
        ("x", "y", "“x” is false"),
        ("x", "x or y", "“x” is false"),
        ("x and y", "x", "“x and y” is false"),
        ("x", "x", None),
        ("x", "y and (x)", None),
        ("x or y", "x", None),
        ("x != 'a'", "x == “b”", None),
    ],
)
def test_a_field_needs_a_condition_that_implies_its_targets(around_target, around_reference, when):
    citing = [f"{{%p if {around_reference} %}}", CITING, "{%p endif %}"] if around_reference else [CITING]
    source = template(f"{{%p if {around_target} %}}", MARKED, "{%p endif %}", *citing)
    expected = [f"When {when}, what this reference leads to is left out."] if when else []
    assert [finding.message for finding in found(source)] == expected


OPTIONAL = ["{%p if x %}", "It is insured.", "{%p endif %}"]
EITHER = ["{%p if x %}", "It is insured.", "{%p else %}", "It is not.", "{%p endif %}"]
PAYS = "Rent is due."


@pytest.mark.parametrize(
    ("lines", "messages"),
    [
        ([*OPTIONAL, PAYS, "See clause 1.3."], ["When “x” is false, “clause 1.3” no longer names the same clause."]),
        ([*OPTIONAL, PAYS, "See clause 1.2."], ["When “x” is false, the clause that “clause 1.2” names is left out."]),
        (["+{%p if x %}", "It is insured.", "+{%p endif %}", PAYS, "See clause 1.3."], ["“x” is false, “clause 1.3”"]),
        (["{%p for y in x %}", "{{ y }} is sold.", "{%p endfor %}", PAYS, "See clause 1.3."], ["exactly one item"]),
        (
            [*OPTIONAL, "{%p if y %}", "It is stored.", "{%p endif %}", PAYS, "See clause 1.4."],
            ["too when “y” is false."],
        ),
        ([*OPTIONAL, PAYS, "See clause 1.1."], []),
        ([*OPTIONAL, PAYS, "See clause 1.3 of the Lease."], []),
        ([*OPTIONAL, PAYS, "It ends{% if x %} under clause 1.3{% endif %}."], []),
        ([*EITHER, PAYS, "See clause 1.3."], []),
        ([*EITHER, PAYS, "See clause 1.2."], []),
        ([*OPTIONAL, "{%p if not x %}", "It is not.", "{%p endif %}", PAYS, "See clause 1.3."], []),
    ],
)
def test_a_typed_reference_is_at_risk_from_each_block_that_changes_the_count_before_it(lines, messages):
    findings = found(template(*lines))
    assert len(findings) == len(messages)
    assert all(message in finding.message for message, finding in zip(messages, findings, strict=True))


def test_a_lone_bare_section_is_not_taken_for_a_clause():
    def terms(citing):
        return docx(
            paragraph("{%p if x %}"), paragraph(PAYS, level=0), paragraph("{%p endif %}"), paragraph(citing, level=0)
        )

    assert found(terms("The tenant has a Section 2 voucher.")) == []
    assert len(found(terms("This Section 2 survives."))) == 1


def test_one_condition_gives_one_finding():
    (finding,) = found(template(*OPTIONAL, PAYS, "See clause 1.3.", "Clause 1.4 survives."))
    assert [related.message.split()[0] for related in finding.related] == ["The", "Also:"]


@pytest.mark.parametrize(
    ("lines", "index", "reason"),
    [
        (["{%p if x %}", PAYS], 2, "is never closed by an endif tag"),
        (["{%p for y in x %}", "{%p if y %}", PAYS, "{%p endfor %}"], 3, "is never closed by an endif tag"),
        ([PAYS, "{%p endif %}"], 3, "belongs to no open block"),
        ([PAYS, "{%p if x = 1 %}", PAYS, "{%p endif %}"], 3, "is not valid"),
    ],
)
def test_a_template_that_cannot_be_rendered_is_an_error_at_the_tag(lines, index, reason):
    (finding,) = found(template(*lines), "template-tag")
    assert (finding.paragraph_index, finding.severity) == (index, "error")
    assert reason in finding.message


def test_the_code_of_a_template_is_not_run():
    (finding,) = found(template("{% if 1 // 0 or unknown() | nofilter %}It is insured.{% endif %}", PAYS))
    assert "1 // 0" in finding.message


def test_a_document_without_tags_does_not_load_jinja(tmp_path):
    (tmp_path / "a.docx").write_bytes(one_clause())
    script = "import sys, ooxml_numbering as on; on.check(sys.argv[1]); sys.exit('jinja2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script, tmp_path / "a.docx"]).returncode == 0


def test_tags_left_in_a_composed_file_are_reported_once_for_each_fragment():
    fragment = template("{{ party }} pays.", "It ends on {{ date }}.")
    assert found(fragment, "template-tag") == []
    (finding,) = found(saved(composed(one_clause(), fragment, name="fees"), keep_names=True), "template-tag")
    assert (finding.fragment, finding.location, len(finding.related)) == ("fees", "2.2", 1)


def test_a_case_that_cannot_occur_is_no_risk():
    never = ["{%p elif x and y %}", "It is stored.", "It is sold."]
    lines = ["{%p if x %}", "It is insured.", *never, "{%p else %}", "It is not.", "{%p endif %}"]
    assert found(template(*lines, PAYS, "See clause 1.3.")) == []
