"""Several files checked as one contract."""

import io

import pytest

import ooxml_numbering as on
from tests.support.word import docx, paragraph

MAIN = ["MASTER SERVICES AGREEMENT", "1. Services", "1.1 The Supplier shall clean.", "2. Term", "2.1 It lasts a year."]
CHARGES = ["Schedule 2", "Charges", "1. Rates", "1.1 Ten pounds.", "1.2 Plus tax.", "2. Not used"]


def named(name, lines, **parts):
    stream = io.BytesIO(lines if isinstance(lines, bytes) else docx(*map(paragraph, lines), **parts))
    stream.name = name
    return stream


def check(settings=None, **files):
    return on.check_together([named(f"{name}.docx", lines) for name, lines in files.items()], settings=settings)


def alarms(reports):
    return [(each.path, f.type, f.label) for each in reports for f in each.findings if f.severity != "info"]


def schedule(sentence, title="Schedule 1"):
    return [title, "Services", "1. Scope", "1.1 The Supplier shall sweep.", f"1.2 {sentence}"]


def notes(report):
    return " ".join(report.notes)


@pytest.mark.parametrize(
    "words",
    [
        "Clause {} of the Master Services Agreement",
        "Clause {} of the Master Agreement",
        "clause {} of the Agreement",
        "clause {} of this Agreement",
        "Section {} of the MSA",
        "Clause {} of the Core Terms",
        "Clause {}",
        "Section {}",
    ],
)
def test_a_schedule_cites_the_main_terms(words):
    def run(number):
        return alarms(check(a=MAIN, b=schedule(f"It ends under {words.format(number)}.")))

    assert run("2.1") == []
    assert run("2.7") == [("b.docx", "dangling-reference", "2.7")]
    assert run("17") == [("b.docx", "dangling-reference", "17")]


@pytest.mark.parametrize(
    "words",
    [
        "Clause 17 of the Lease",
        "Clause 17 of the Framework Agreement",
        "section 17 of the Sale of Goods Act 1979",
        "Article 17",
        "Schedule 9 to the Companies Act 2006",
        "paragraph 9 of Schedule 2 to the Data Protection Act 2018",
    ],
)
def test_other_works_are_not_judged(words):
    assert alarms(check(a=MAIN, b=schedule(f"It is subject to {words}."), c=CHARGES)) == []


@pytest.mark.parametrize(
    "words", ["paragraph {} of Schedule 2", "Schedule 2, paragraph {}", "paragraph 1.1 or paragraph {} of Schedule 2"]
)
def test_any_file_cites_a_schedule(words):
    def run(number):
        sentence = f"See {words.format(number)}."
        return alarms(check(a=[*MAIN, f"2.2 {sentence}"], b=schedule(sentence), c=CHARGES))

    assert run("1.2") == []
    assert run("8") == [("a.docx", "dangling-reference", "8"), ("b.docx", "dangling-reference", "8")]
    assert len(run("2")) == 2  # it only reads "Not used"


def test_the_message_names_the_other_file_and_no_place_in_it():
    _, report = check(a=MAIN, b=schedule("It ends under Clause 1 (Term)."))
    (finding,) = report.findings
    assert (finding.type, finding.expected, finding.related) == ("misdirected-reference", "2", ())
    assert "a.docx" in finding.message


def test_a_schedule_keeps_its_own_numbers():
    assert alarms(check(a=MAIN, b=schedule("Clause 1.2 and paragraph 1.1 apply."))) == []
    assert alarms(check(a=MAIN, b=schedule("Paragraph 1.1 and paragraph 1.7 apply."))) == [
        ("b.docx", "dangling-reference", "1.7")
    ]


def test_a_keyword_that_also_cites_statutes_needs_a_likely_number():
    statute = "1.3 So does section 3 of the Sale of Goods Act 1979."
    assert alarms(check(a=MAIN, b=[*schedule("Section 7 applies."), statute])) == [
        ("b.docx", "dangling-reference", "7")
    ]
    assert alarms(check(a=MAIN, b=[*schedule("Section 432 applies."), statute])) == []


def test_a_schedule_with_no_clauses_is_read_too():
    reports = check(a=MAIN, b=["Schedule 1", "Rates", "Ten pounds, subject to Clause 9 of the Master Agreement."])
    assert alarms(reports) == [("b.docx", "dangling-reference", "9")]


def test_a_schedule_inside_the_main_terms():
    reports = check(a=MAIN + CHARGES, b=schedule("See paragraph 1.2 of Schedule 2, and paragraph 1.3 of Schedule 2."))
    assert alarms(reports) == [("b.docx", "dangling-reference", "1.3")]


def test_a_page_that_holds_the_place_of_a_file():
    main = [*MAIN, "2.2 See paragraph 7 of Schedule 2.", "Schedule 2", "Attached separately"]
    assert alarms(check(a=main, b=CHARGES)) == [("a.docx", "dangling-reference", "7")]


def test_a_missing_schedule_is_one_finding():
    (report, _) = check(a=[*MAIN, "2.2 See Schedules 2 and 4.", "2.3 So does paragraph 3 of Schedule 4."], b=CHARGES)
    (finding,) = report.findings
    assert (finding.type, finding.label, finding.paragraph_index) == ("missing-schedule", "Schedules 4", 5)
    assert [place.paragraph_index for place in finding.related] == [6]


def test_an_annex_of_a_schedule():
    def run(number):
        main = [*MAIN, f"2.2 See Annex {number} to Schedule 2."]
        return alarms(check(a=main, b=[*CHARGES, "Annex 1", "Discounts", "None."]))

    assert (run(1), run(3)) == ([], [("a.docx", "missing-schedule", "Annex 3")])


def test_a_schedule_cited_with_the_title_of_another():
    reports = check(a=[*MAIN, "2.2 See Schedule 1 (Charges)."], b=schedule("None."), c=CHARGES)
    assert [(each.type, each.expected) for each in reports[0].findings] == [("misdirected-reference", "2")]


def test_the_title_counts_before_the_file_name_and_the_order_does_not():
    main = [*MAIN, "2.2 See paragraph 1.2 of Schedule 2 and Schedule 3."]
    reports = on.check_together(
        [named("schedule 7.docx", CHARGES), named("acme-schedule_3-v2.docx", ["Rates"]), named("x.docx", main)]
    )
    assert alarms(reports) == []
    assert "Schedule 2 of the contract, by its title" in notes(reports[0])
    assert "schedule 3 of the contract, by its file name" in notes(reports[1])
    assert "the main terms (“MASTER SERVICES AGREEMENT”)" in notes(reports[2])


def test_a_running_head_names_the_schedule():
    cited = named("b.docx", ["1. Rates", "2. Tax"], header=paragraph("Schedule 2 (Charges)"))
    reports = on.check_together([named("a.docx", [*MAIN, "2.2 See paragraph 3 of Schedule 2."]), cited])
    assert alarms(reports) == [("a.docx", "dangling-reference", "3")]


def test_a_cover_that_lists_the_schedules_is_no_schedule():
    reports = check(a=[MAIN[0], "Schedule 1 Services", "Schedule 2 Charges", *MAIN[1:]], b=CHARGES)
    assert "Read as the main terms" in notes(reports[0])


def test_an_ambiguous_schedule_is_a_note():
    reports = check(a=[*MAIN, "2.2 See paragraph 8 of Schedule 2."], b=CHARGES, c=CHARGES)
    assert alarms(reports) == []
    assert "“Schedule 2” can mean b.docx or c.docx" in notes(reports[0])


def test_ambiguous_main_terms_are_a_note():
    reports = check(a=MAIN, b=MAIN, c=schedule("See Clause 17, and Clause 18 of the Master Agreement."))
    assert alarms(reports) == []
    assert "The main terms may be a.docx or b.docx" in notes(reports[2])


def test_an_order_form_is_not_the_main_terms():
    order = [
        "ORDER FORM",
        "1. Price",
        "2. See Clause 2.1 of the Master Agreement, and Clause 5 of the Master Agreement.",
    ]
    reports = check(a=order, b=MAIN, c=schedule("See Clause 2.1. See section 3 of the Order Form."))
    assert alarms(reports) == [("a.docx", "dangling-reference", "5"), ("c.docx", "dangling-reference", "3")]


def test_series_of_schedules_are_told_apart():
    main = [
        *MAIN,
        "2.2 See paragraph 1.3 of Call-Off Schedule 2, and paragraph 1.3 of Joint Schedule 2.",
        "2.3 See Joint Schedule 5, and then Framework Schedule 1, and then Schedule 2.",
    ]
    reports = check(
        a=main, b=[*schedule("None.", "Call-Off Schedule 2"), "1.3 More."], c=schedule("None.", "Joint Schedule 2")
    )
    assert [(each.severity, each.label) for each in reports[0].findings] == [
        ("warning", "1.3"),
        ("warning", "Joint Schedule 5"),
        ("info", "Framework Schedule 1"),
    ]
    assert "“Schedule 2” can mean" in notes(reports[0])


def test_a_schedule_for_other_terms_is_one_note():
    reports = check(a=MAIN, b=schedule("See Clause 11, Clause 12, Clause 13, Clause 14 and Clause 15."))
    assert alarms(reports) == []
    assert "other main terms" in notes(reports[1])


@pytest.mark.parametrize(("name", "missing"), [("scan", []), ("Schedule 2", ["Schedule 4"])])
def test_an_unreadable_file_is_never_a_missing_schedule(name, missing):
    main = [*MAIN, "2.2 See paragraph 9 of Schedule 2.", "2.3 See Schedule 4."]
    report, unreadable = check(**{"a": main, name: b"not a document"})
    assert (unreadable.status, bool(unreadable.error)) == ("unreadable", True)
    assert [each.label for each in report.findings] == missing
    assert "could not be read" in notes(report)


def test_unreadable_main_terms_are_not_replaced_by_another_file():
    reports = check(agreement=b"damaged", b=["ORDER FORM", "1. Price", "2. Date"], c=schedule("See Clause 17."))
    assert alarms(reports) == []


LANGUAGES = {
    "de": (
        [
            "Rahmenvertrag",
            "§ 1 Leistung",
            "Die Preise stehen in Ziffer {a} der Anlage 1 und in der Anlage {b}.",
            "§ 2 Laufzeit",
        ],
        ["Anlage 1", "Preise", "1. Der Preis ist fest.", "2. Es gilt § {c} des Rahmenvertrags und die Regel."],
    ),
    "fr": (
        [
            "Contrat de services",
            "Article 1 Objet",
            "Les prix sont à l'article {a} de l'Annexe 1 et dans l'Annexe {b}.",
            "Article 2 Durée",
        ],
        ["Annexe 1", "Prix", "1. Le prix est fixe.", "2. Il est dû selon l'article {c} du Contrat."],
    ),
    "es": (
        [
            "Contrato marco",
            "Cláusula 1 Objeto",
            "Los precios están en el apartado {a} del Anexo 1 y en el Anexo {b}.",
            "Cláusula 2 Plazo",
        ],
        ["Anexo 1", "Precios", "1. El precio es fijo.", "2. Se paga según la cláusula {c} del Contrato marco."],
    ),
    "nl": (
        [
            "Raamovereenkomst",
            "Artikel 1 Doel",
            "De prijzen staan in artikel {a} van Bijlage 1 en in Bijlage {b}.",
            "Artikel 2 Duur",
        ],
        ["Bijlage 1", "Prijzen", "1. De prijs is vast.", "2. Het geldt volgens artikel {c} van de Overeenkomst."],
    ),
    "ru": (
        ["Договор поставки", "1. Предмет", "Цены указаны в пункте {a} Приложения № 1 и в Приложении № {b}.", "2. Срок"],
        ["Приложение № 1 к Договору", "Цены", "1. Цена является твердой.", "2. Оплата по пункту {c} Договора."],
    ),
    "zh": (
        ["服务合同", "第一条 服务", "价格见附件1第{a}条，时间见附件{b}。", "第二条 期限"],
        ["附件1", "价格", "第1条 价格固定。", "第2条 按照主合同第{c}条付款。"],
    ),
    "ja": (
        ["基本契約書", "第1条 目的", "料金は別紙1第{a}条に定め、時間は別紙{b}に定める。", "第2条 期間"],
        ["別紙1", "料金", "第1条 料金は固定とする。", "第2条 支払は基本契約第{c}条による。"],
    ),
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_other_languages(language):
    def run(**wrong):
        numbers = {"a": 2, "b": 1, "c": 2} | wrong
        main, annex = ([line.format(**numbers) for line in lines] for lines in LANGUAGES[language])
        return [found[:2] for found in alarms(check(x=main, y=annex))]

    assert run() == []
    assert run(a=7) == [("x.docx", "dangling-reference")]
    assert run(b=4) == [("x.docx", "missing-schedule")]
    assert run(c=9) == [("y.docx", "dangling-reference")]


def test_settings_and_the_usual_rules_still_apply():
    main = [*MAIN, "2.3 See Schedule 4.", "Table 1: Rates", "Ten.", "Table 3: Hours"]
    assert [each[1] for each in alarms(check(a=main))] == ["skip", "missing-schedule", "skip"]
    assert alarms(check(on.Settings(ignore=("missing-schedule", "skip")), a=main)) == []


def test_the_arguments():
    assert on.check_together([]) == []
    (report,) = on.check_together([docx(*map(paragraph, MAIN))])
    assert (report.path, report.findings) == (None, [])
    with pytest.raises(TypeError, match="list of sources"):
        on.check_together("contract.docx")


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([*MAIN, "2.2 See Schedule 2 and Exhibit B.", *CHARGES], ["Exhibit B"]),
        ([*MAIN, "2.2 See Schedule 3 to the Companies Act 2006, and Annex A of the Lease."], []),
        ([*MAIN, "2.2 See Schedule 3 (Goods) - Appendix 1."], ["Schedule 3"]),
        (schedule("See Schedule 2, and then Annex 1."), ["Annex 1"]),
        (["The holder has filed a Schedule 14A with the Commission."], []),
        ([*MAIN, "2.2 See Annex 1.", "Annex I", "Parties"], []),
        ([*MAIN, "2.2 See Exhibit A.", "EXHIBIT “A”", "Parties"], []),
        (["The rates are in Schedule 3."], ["Schedule 3"]),
    ],
)
def test_missing_schedules_before_signing(lines, expected):
    data = docx(*map(paragraph, lines))
    found = on.check(data, settings=on.Settings(signing=True)).findings
    assert [each.label for each in found if each.type == "missing-schedule"] == expected
    assert "missing-schedule" not in [each.type for each in on.check(data).findings]
