"""What docxtpl leaves behind is reported, with advice for the template."""

import io

import pytest
from docxtpl import DocxTemplate

import ooxml_numbering as on
from ooxml_numbering.compose import Composer
from tests.compose.documents import definition, headings, numbering, numbers, saved, style, styled_clause, texts
from tests.support.word import NORMAL, bookmark, docx, field, paragraph, run

VALUES = {"yes": True, "no": False, "goods": ["Steel", "Glass", "Timber"], "nothing": [], "blank": "", "missing": None}
OPENING = paragraph("Fees", level=0) + paragraph("The Customer shall pay.", level=1)
CLOSING = paragraph("Interest accrues daily.", level=1)


def sub(*lines, level=1):
    return "".join(paragraph(line, level=level) for line in lines)


def rendered(*blocks, subdoc=None, **options):
    template = DocxTemplate(io.BytesIO(docx(*blocks, **options)))
    template.render(VALUES | ({"subdoc": template.new_subdoc(io.BytesIO(subdoc))} if subdoc else {}))
    return template


def found(source):
    return [(finding.type, finding.location) for finding in on.check(source).findings]


@pytest.mark.parametrize(
    ("lines", "locations"),
    [
        (["{% if no %}Insurance applies.{% endif %}"], ["1.2"]),
        (["{% if yes %}", "Insurance applies.", "{% endif %}"], ["1.2", "1.4"]),
        (["{% if no %}", "Insurance applies.", "{% endif %}"], ["1.2"]),
        (["{% for item in goods %}", "{{ item }} is sold.", "{% endfor %}"], ["1.2", "1.4", "1.6", "1.8"]),
        (["{%p if no %}", "Insurance applies.", "{%p endif %}"], []),
        (["{%p for item in goods %}", "{{ item }} is sold.", "{%p endfor %}"], []),
    ],
)
def test_plain_tags_leave_phantoms_and_paragraph_tags_do_not(lines, locations):
    template = rendered(OPENING, sub(*lines), CLOSING)
    buffer = io.BytesIO()
    template.save(buffer)
    for source in template, buffer:
        assert found(source) == [("phantom", location) for location in locations]
        assert all("{%p if %}" in finding.advice for finding in on.check(source).findings)


def test_a_paragraph_that_was_always_empty_is_not_blamed_on_a_tag():
    (finding,) = on.check(rendered(OPENING, sub(""), CLOSING)).findings
    assert "template" not in finding.cause + finding.advice


@pytest.mark.parametrize(
    ("blocks", "location", "labels"),
    [
        (sub("{%p if yes %}Insurance applies.", "{%p endif %}"), "1.2", ["1.", "1.1", "1.2"]),
        (sub("{% if no %}Insurance applies.") + sub("{% endif %}Term", level=0), "2", ["1.", "1.1", "1.2", "1.3"]),
    ],
    ids=["a clause vanishes", "a heading becomes a sub-clause"],
)
def test_what_leaves_no_trace_is_found_in_the_template_itself(blocks, location, labels):
    assert numbers(rendered(OPENING, blocks, CLOSING)) == labels
    assert found(docx(OPENING, blocks, CLOSING)) == [("template-tag", location)]


def test_sound_tags_in_a_template_are_not_reported():
    inline = sub("Pay {% if yes %}monthly{% else %}yearly{% endif %} in advance.")
    whole = sub("{%p if yes %}", "Insurance applies.", "{%p endif %}")
    assert found(docx(OPENING, inline, whole, CLOSING)) == []


@pytest.mark.parametrize("line", ["{{ blank }}; and", "{{ blank }}.", "{{ missing }}"])
def test_a_missing_value_is_reported(line):
    items = sub("deliver the goods;", line, "insure them.", level=2)
    (finding,) = on.check(rendered(OPENING, sub("The Supplier shall:"), items, CLOSING)).findings
    assert (finding.type, finding.location) == ("phantom", "1.2(b)")
    assert "empty value, or None" in finding.cause


def test_a_loop_over_nothing_leaves_an_empty_list():
    loop = sub("{%p for item in nothing %}", "{{ item }}", "{%p endfor %}", level=2)
    (finding,) = on.check(rendered(OPENING, sub("The Supplier shall:"), loop, CLOSING)).findings
    assert (finding.type, finding.location) == ("empty-list", "1.2")
    assert "{%p for %}" in finding.advice


def test_a_loop_around_a_schedule_does_not_restart_it():
    schedule = paragraph("Schedule {{ loop.index }}") + paragraph("{{ item }} is sold.", level=0, num=2) * 2
    loop = paragraph("{%p for item in goods[:2] %}") + schedule + paragraph("{%p endfor %}")
    (finding,) = on.check(rendered(OPENING, loop, numbering=numbering(definition(1), definition(2)))).findings
    assert (finding.scope, finding.label) == ("Schedule 2", "3.")
    assert 'numbering="restart"' in finding.advice


def test_references_round_a_removed_clause_are_reported_and_the_composer_refreshes_them():
    optional = paragraph("{%p if no %}") + sub(bookmark("_Ref1", run("Insurance applies."))) + paragraph("{%p endif %}")
    kept = sub(bookmark("_Ref2", run("Interest accrues."), 2))
    citing = sub(*(run("See clause ") + field(f"REF _Ref{n} \\r \\h", f"1.{n + 1}") for n in (1, 2)))
    template = rendered(OPENING, optional, kept, citing)
    broken, stale = on.check(template).findings
    assert (broken.type, stale.type) == ("broken-reference", "stale-reference")
    assert "{%p if %}" in broken.advice
    assert "Composer" in stale.advice
    data = saved(Composer(template))
    assert texts(data)[-1] == "See clause 1.2"
    assert found(data) == [("broken-reference", "1.3")]


CUSTOM = {
    "styles": NORMAL + "".join(style(f"Clause{level + 1}", level=level) for level in range(2)),
    "numbering": numbering(definition(linked=("Clause1", "Clause2"))),
}
SUBDOCS = {
    "heading styles": (lambda *levels: styled_clause(levels=levels), headings(), []),
    "numPr alone": (lambda *levels: "".join(sub("It is so.", level=n) for n in levels), {}, [("reset", "1.1")]),
    "custom styles": (lambda *levels: styled_clause(prefix="Clause", levels=levels), CUSTOM, [("reset", "1")]),
}


@pytest.mark.parametrize("way", SUBDOCS)
def test_a_subdocument_that_starts_again_is_reported_and_the_composer_prevents_it(way):
    clauses, options, expected = SUBDOCS[way]
    before, after, subdoc = clauses(0, 1, 0, 1), clauses(1, 0, 1), docx(clauses(1, 1), **options)
    template = rendered(before, paragraph("{{p subdoc }}"), after, subdoc=subdoc, **options)
    assert found(template) == expected
    assert all("Composer.insert" in finding.advice for finding in on.check(template).findings)
    composer = Composer(docx(before, after, **options))
    composer.insert(4, subdoc)
    assert numbers(composer)[3:] == ["2.1", "2.2", "2.3", "2.4", "3.", "3.1"]


def test_a_subdocument_without_p_is_reported():
    template = rendered(OPENING, sub("{{ subdoc }}"), CLOSING, subdoc=docx(sub("One.", "Two.")))
    finding, reset = on.check(template).findings
    assert (finding.type, finding.location, reset.type) == ("phantom", "1.2", "reset")
    assert "{{p subdoc }}" in finding.advice
