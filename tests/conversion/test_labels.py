"""Typed labels become lists."""

import io
import random

import pytest

import ooxml_numbering as on
from ooxml_numbering.read.load import load
from tests.conversion.documents import converted, labels, left, reading, styles_of, typed, with_clause_before
from tests.support.copies import entries, find, tree, value
from tests.support.word import NORMAL, TRACKED, abstract, bookmark, field, num, paragraph, parts, run, table, zipped

BODY = [
    "1.\tServices", "1.1\tThe Supplier shall:", "(a)\tclean; and", "(b)\tsweep:", "(i)\tfloors; and", "(ii)\tyards.",
    "1.2\tIt shall be careful.", "2.\tTerm", "2.1\tIt lasts a year.",
]  # fmt: skip
HEADING = (
    '<w:style w:type="paragraph" w:styleId="Heading1"><w:name w:val="heading 1"/><w:basedOn w:val="Normal"/>'
    '<w:pPr><w:outlineLvl w:val="0"/></w:pPr></w:style>'
)


def count(data, name):
    return len(find(tree(data, "numbering"), name))


def fragile(data):
    findings = on.check(data, settings=on.Settings(select=("fragile-numbering",))).findings
    return [(each.severity, each.paragraph_index) for each in findings]


def test_the_body_becomes_one_list_with_a_style_for_each_level():
    copy, conversion = converted(typed(*BODY, numbering=""), audited=True)
    assert labels(copy) == [line.split("\t")[0] for line in BODY]
    assert (conversion.labels, conversion.left) == (9, [])
    assert [count(copy, name) for name in ("abstractNum", "num", "startOverride")] == [1, 1, 0]
    assert styles_of(copy) == [f"ClauseLevel{level}" for level in (1, 2, 3, 3, 4, 4, 2, 1, 2)]
    assert [value(link, "val") for link in find(tree(copy, "numbering"), "pStyle")] == sorted({*styles_of(copy)})
    assert not find(tree(copy), "numPr")
    assert labels(with_clause_before(copy, 0))[-2:] == ["3.", "3.1"]


@pytest.mark.parametrize("strict", [False, True])
def test_missing_parts_are_added_in_either_namespace(strict):
    named = parts(*map(paragraph, BODY), strict=strict)
    del named["word/numbering.xml"], named["word/styles.xml"]
    assert len(labels(converted(zipped(named))[0])) == len(BODY)


@pytest.mark.parametrize(
    "lines",
    [
        ["ARTICLE I\tScope", "Section 1.01\tGoods", "Section 1.02\tPrice", "ARTICLE II\tTerm", "Section 2.01\tStart"],
        ["I.\tScope", "I.1\tGoods", "I.2\tPrice", "II.\tTerm", "II.1\tStart"],
        ["1.0\tScope", "1.1\tGoods", "2.0\tTerm", "2.1\tStart"],
        ["FIRST: The name is Acme.", "SECOND: The seat is Dover.", "THIRD: The purpose is trade."],
        ["§ 1 Gegenstand", "(1) Der Mieter zahlt die Miete.", "(2) Sie ist fällig.", "§ 2 Dauer", "(1) Ein Jahr."],
        ["1. Предмет договора", "1.1. Поставщик обязан:", "а) поставить товар;", "б) передать его.", "2. Срок"],
        ["第一条 服务内容", "（一）清洁；", "（二）维护。", "第二条 合同期限", "（一）一年。"],
        ["第１条 目的について", "第２条 期間について", "第３条 料金について"],
        ["1.\tΑντικείμενο της σύμβασης", "α)\tο καθαρισμός και", "β)\tη συντήρηση", "2.\tΔιάρκεια της σύμβασης"],
        ["제1조 목적에 관하여", "제2조 기간에 관하여", "제3조 대금에 관하여"],
        ["1.\tהגדרות בהסכם זה", "א.\tהספק הוא החברה", "ב.\tהלקוח הוא המזמין", "2.\tתקופה של ההסכם"],
        ["1 § Avtalets syfte och parter", "2 § Avtalet gäller för ett år", "3 § Priset är fast och ska betalas"],
    ],
)
def test_ways_of_numbering(lines):
    copy, conversion = converted(typed(*lines), audited=True)
    assert (conversion.labels, conversion.left) == (len(lines), [])
    assert count(copy, "startOverride") == 0


def test_an_item_directly_under_a_clause_takes_the_level_of_its_kind():
    copy, _ = converted(
        typed(*BODY, "3.\tThe Buyer shall:", "(a)\tpay; and", "(b)\tsmile.", "4.\tLaw", "4.1\tIt is ours.")
    )
    assert styles_of(copy)[10:12] == ["ClauseLevel3", "ClauseLevel3"]


def test_schedules_and_definitions_restart():
    definitions = ["1.\tDefinitions", "1.1\tIn this Agreement:", "“Goods” means:", "(a)\tbread; and", "(b)\tmilk;"]
    definitions += ["“Site” means:", "(a)\tthe shop; and", "(b)\tthe yard.", "2.\tTerm"]
    schedules = [line for number in "12" for line in (f"Schedule {number}", "1.\tRates apply.", "2.\tTax is due.")]
    copy, conversion = converted(typed(*definitions, *schedules, numbering=""), audited=True)
    assert conversion.left == []
    assert (count(copy, "abstractNum"), count(copy, "startOverride")) == (3, 2)
    assert labels(with_clause_before(copy, 10))[-6:] == ["1.", "2.", "3.", "Schedule 2", "1.", "2."]
    assert fragile(copy) == []


def test_a_list_in_between_does_not_disturb_the_count():
    rows = [[paragraph(f"{number}.\tRow {number}")] for number in (1, 2, 3)]
    copy, conversion = converted(typed("1.\tPrice", "2.\tRates", table(*rows), "3.\tTerm"))
    assert (conversion.labels, conversion.left) == (6, [])
    assert labels(with_clause_before(copy, 2)) == ["1.", "2.", "1.", "2.", "3.", "4.", "3."]


def test_numbers_out_of_sequence_keep_their_values_and_are_listed():
    copy, conversion = converted(typed("1.\tOne", "2.\tTwo", "2A.\tLater", "3.\tThree", "5.\tFive", "6.\tSix"))
    assert labels(copy) == ["1.", "2.", "3.", "5.", "6."]
    assert left(conversion) == [("label", "2A."), ("fixed-value", "5.")]
    assert [each.type for each in on.check(copy).findings] == ["skip"]


def test_scattered_numbers_get_no_fixed_start_each():
    copy, conversion = converted(typed("Clause 3\tPrice", "Clause 7\tTerm", "Clause 12\tLaw"))
    assert (labels(copy), len(conversion.left)) == ([], 3)


def test_typed_items_join_their_automatic_neighbours():
    lines = [
        paragraph("One", level=0),
        paragraph("2.\tTwo"),
        paragraph("2.1\tMore"),
        paragraph("Three", level=0, num=2),
    ]
    data = typed(*lines, numbering=abstract() + num() + num(2, start_at={0: 3}))
    copy, conversion = converted(data, audited=True)
    assert (conversion.labels, conversion.fixed_starts) == (2, 1)
    assert [each.num_id for each in on.labels(copy)] == [1, 1, 1, 2]
    assert labels(with_clause_before(copy, 0)) == ["1.", "2.", "3.", "3.1", "4."]
    assert (fragile(data), fragile(copy)) == ([("info", 1), ("info", 3)], [])
    assert "fragile-numbering" not in [each.type for each in on.check(data).findings]


def test_a_list_that_only_carries_on_from_another_joins_it():
    second = abstract(2).replace('<w:start w:val="1"/>', '<w:start w:val="3"/>', 1)
    lines = [paragraph(text, level=0, num=number) for text, number in zip("ABCD", (1, 1, 2, 2), strict=True)]
    data = typed(*lines, numbering=abstract() + second + num() + num(2, 2))
    copy, conversion = converted(data, audited=True)
    assert (fragile(data), conversion.fixed_starts, fragile(copy)) == ([("info", 2)], 1, [])
    assert labels(with_clause_before(copy, 0))[-1] == "5."
    copy, conversion = converted(typed(*lines, "5. E", numbering=abstract() + second + num() + num(2, 2)))
    assert (conversion.left, labels(with_clause_before(copy, 0))[-1]) == ([], "6.")


def test_an_item_that_would_shift_automatic_numbers_stays_typed():
    data = typed(paragraph("One", level=0), paragraph("2.\tTwo"), paragraph("Two again", level=0))
    copy, conversion = converted(data)
    assert (copy, left(conversion)) == (data, [("label", "2.")])


def test_the_indents_and_the_look_of_each_label_stay():
    def line(number, look="<w:b/>", indent=720):
        hanging = f'<w:ind w:left="{indent}" w:hanging="360"/>'
        return paragraph(run(f"{number}.\t", look) + run("Words"), properties=hanging)

    copy, _ = converted(typed(line(1), line(2), line(3, indent=900), line(4, '<w:b/><w:u w:val="single"/>')))
    document = load(copy)
    assert [(each.format.left, each.format.first_line) for each in document.main.paragraphs] == [
        (720, -360), (720, -360), (900, -360), (720, -360),
    ]  # fmt: skip
    assert len(find(tree(copy), "ind")) == 1
    looks = [[item.tag.rpartition("}")[2] for item in look] for look in find(tree(copy, "numbering"), "rPr")]
    assert looks == [["b"], ["b", "u"]]


def test_tabs_and_a_page_break_before_a_label_become_properties():
    broken = paragraph('<w:r><w:br w:type="page"/></w:r>' + run("2.\tTerm"))
    copy, _ = converted(typed("1.\tPrice", "\t(a)\tten; and", "\t(b)\ttax.", broken))
    formats = [each.format for each in load(copy).main.paragraphs]
    assert [(each.first_line, each.page_break_before) for each in formats] == [
        (0, False), (720, False), (720, False), (0, True),
    ]  # fmt: skip


def test_a_heading_style_is_linked_only_if_all_its_paragraphs_are_numbered():
    headings = [paragraph(f"{number}.\tTitle", style="Heading1") for number in (1, 2)]
    copy, _ = converted(typed(*headings, styles=NORMAL + HEADING))
    assert (styles_of(copy), find(tree(copy), "numPr")) == (["Heading1"] * 2, [])
    copy, _ = converted(typed(*headings, paragraph("Signatures", style="Heading1"), styles=NORMAL + HEADING))
    assert (styles_of(copy), labels(copy)) == (["Heading1"] * 3, ["1.", "2."])


def test_tracked_changes_and_comments_are_left_alone():
    renumbered = f"<w:del {TRACKED}><w:r><w:delText>4</w:delText></w:r></w:del><w:ins {TRACKED}>{run('3')}</w:ins>"
    reworded = run("2.\tIt is ") + f"<w:ins {TRACKED}>{run('not ')}</w:ins>" + run("due.")
    remark = '<w:commentRangeStart w:id="1"/>' + run("4.") + '<w:commentRangeEnd w:id="1"/>' + run("\tLaw")
    data = typed("1.\tPrice", paragraph(reworded), paragraph(renumbered + run(".\tTerm")), paragraph(remark))
    copy, conversion = converted(data)
    assert (labels(copy), left(conversion)) == (["1.", "2."], [("label", "3."), ("label", "4.")])
    assert reading(copy, "rejected") == reading(data, "rejected")


def test_a_heading_that_a_field_repeats_keeps_its_number():
    heading = paragraph(bookmark("_Ref1", run("Schedule 1")))
    data = typed(paragraph(run("1.\tSee ") + field("REF _Ref1 \\h", "Schedule 1")), "2.\tTerm", heading)
    assert left(converted(data)[1]) == [("label", "Schedule 1")]


def test_so_does_one_that_a_running_head_repeats():
    headings = [paragraph(f"{number}.\tTitle", style="Heading1") for number in (1, 2)]
    data = typed(*headings, styles=NORMAL + HEADING, header=paragraph(field('STYLEREF "Heading 1"', "1. Title")))
    assert left(converted(data)[1]) == [("label", "1."), ("label", "2.")]


def test_a_listnum_field_keeps_its_numbers():
    inline = run("1.\tIt shall ") + field("LISTNUM") + run(" clean and ") + field("LISTNUM") + run(" sweep.")
    assert labels(converted(typed(paragraph(inline), "2.\tTerm"))[0]) == ["1.", "2."]


def test_other_parts_keep_their_bytes_and_a_blank_header_is_no_difference():
    data = typed(*BODY, header=paragraph())
    on.convert(data, copy := io.BytesIO())
    changed = [name for name, content in entries(copy.getvalue()).items() if content != entries(data)[name]]
    assert changed == ["word/document.xml", "word/numbering.xml", "word/styles.xml"]


@pytest.mark.parametrize("seed", range(25))
def test_any_sequence_of_labels_reads_the_same(seed):
    chance, lines, values = random.Random(seed), [], [0, 0, 0]
    for _ in range(25):
        level = chance.randrange(3) if values[0] else 0
        values[level:] = [max(1, values[level] + chance.choice([1] * 12 + [0, 2, -1])), *[0] * (2 - level)]
        label = [f"{values[0]}.", f"{values[0]}.{values[1]}", f"({chr(96 + values[2])})"][level]
        lines.append(paragraph("Words.", level=level) if chance.random() < seed % 3 / 8 else f"{label}\tWords.")
    assert converted(typed(*lines))[1].labels


@pytest.mark.parametrize("date", ["3. března 2031", "3. 3. 2031", "3. März 2031 in Bonn", "3. III. 2031"])
def test_the_day_of_a_date_stays_typed(date):
    copy, _ = converted(typed("1. The builder does the work.", "2. The owner pays the price.", date))
    assert labels(copy) == ["1.", "2."]


def test_the_text_keeps_its_place_where_a_labels_tab_ignores_the_hanging_indent():
    lines = (paragraph(f"{n}.\tThe seller sells.", properties='<w:ind w:left="1701" w:hanging="1701"/>') for n in "12")
    copy, _ = converted(typed(*lines, settings="<w:compat><w:doNotUseIndentAsNumberingTabStop/></w:compat>"))
    assert [value(tab, "pos") for tab in find(tree(copy), "tab")] == ["1701"] * 2


def test_wide_spaces_are_added_to_an_indent_in_characters():
    indent = '<w:ind w:firstLineChars="200" w:firstLine="400"/>'
    copy, _ = converted(typed(*(paragraph(f"\u3000\u3000{n}.\tThe seller sells.", properties=indent) for n in "12")))
    assert [value(each, "firstLineChars") for each in find(tree(copy), "ind")] == ["400"] * 2


@pytest.mark.parametrize(
    "lines",
    [
        [line for n in "12" for line in (f"Exhibit A-{n}", "1. The buyer pays.", "2. The seller sells.")],
        [
            line
            for n in "１２３"
            for line in (f"第{n}条", "乙は秘密を守る。", "２\u3000甲は承諾する。", "３\u3000乙は管理する。")
        ],
    ],
    ids=["exhibits", "unnumbered first paragraphs"],
)
def test_the_copy_is_cited_and_judged_as_its_source_is(lines):
    def judged(data):
        alarms = [each.type for each in on.check(data).findings if each.severity != "info"]
        return [clause.full_citation for clause in on.outline(data).clauses], alarms

    copy, conversion = converted(source := typed(*lines))
    assert (judged(copy), conversion.labels > 0) == (judged(source), True)
