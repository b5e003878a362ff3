import pytest

import ooxml_numbering as on
from ooxml_numbering.api import analyse, check_analysis
from tests.support.word import docx, paragraph, run, table

GLOSSARY = [
    "This agreement is made between Fernhill Mills Ltd (the “Miller”) and Oakby Farms (the “Grower”).",
    "1.\tDefinitions",
    "1.1\t“Harvest Date” means the day on which reaping ends.",
    "1.2\t“Grain Price” means the sum for each tonne.",
    "2.\tSale",
    "2.1\tThe Miller shall pay the Grain Price to the Grower after the Harvest Date.",
]


def word(*lines):
    return docx(*(line if line.startswith("<w:") else paragraph(line) for line in lines))


def report(*lines, **settings):
    return on.check(word(*lines), settings=on.Settings(**{"terms": True, **settings}))


def found(*lines, **settings):
    return [(each.type, each.label) for each in report(*lines, **settings).findings if each.type.endswith("-term")]


def test_a_sound_contract_has_no_finding_and_no_note():
    checked = report(*GLOSSARY)
    assert (checked.findings, checked.notes) == ([], [])


@pytest.mark.parametrize(
    ("settings", "types"),
    [
        ({"terms": False}, []),
        ({"terms": False, "signing": True}, ["undefined-term", "unused-term", "duplicate-term"]),
        ({"terms": False, "select": ["unused-term"]}, ["unused-term"]),
        ({"ignore": ["undefined-term"]}, ["unused-term", "duplicate-term"]),
        ({"words": {"accepted_term": ["Harvest Day", "Silo", "Grain Price"]}}, []),
    ],
)
def test_the_settings_say_which_are_wanted(settings, types):
    faults = ["It is weighed on the Harvest Day.", "“Silo” means the tower.", "“Grain Price” means nothing at all."]
    assert [kind for kind, _ in found(*GLOSSARY, *faults, **settings)] == types


def test_an_undefined_term_has_one_finding_with_the_nearest_term_and_its_other_places():
    uses = ["It is weighed on the Harvest Day.", "Each Harvest Day shall be recorded."]
    (finding,) = report(*GLOSSARY, *uses).findings
    assert (finding.label, finding.expected, finding.paragraph_index) == ("Harvest Day", "Harvest Date", 6)
    assert uses[0][slice(*finding.span)] == "Harvest Day"
    assert [each.paragraph_index for each in finding.related] == [7]


@pytest.mark.parametrize(
    ("sentence", "term"),
    [
        ("The Grower shall bear the Storage Fee.", "Storage Fee"),
        ("The Grower shall keep the Barn (as defined below) in repair.", "Barn"),
        ("The Services start, the Services pause and then the Services resume.", "Services"),
    ],
)
def test_words_used_as_a_term_need_a_definition(sentence, term):
    assert found(*GLOSSARY, sentence) == [("undefined-term", term)]


@pytest.mark.parametrize(
    "sentence",
    [
        "The grain goes to the Royal Bank of Scotland in New York on each Monday in January.",
        "The Grower shall comply with the Food Safety Act and the General Corporation Law.",
        "The Grower shall write to the Chief Executive Officer or the Board of Directors.",
        "The Grower shall report to the Farm Inspection Service (“FIS”) each year.",
        "The Grower waives the Convention on Contracts for the Sale of Goods entirely.",
        "The grain is shipped to a port in Almelo, The Netherlands, in a Harvest-approved ship.",
        "Storage Fees are never charged.",
        "Limits on the Storage Fee",
        "The Miller’s Grain Prices apply from the Harvest Dates.",
        "The Grower shall give the Miller Grain Price lists.",
        "The Grower shall keep each Grain Record (as defined in the statute) safely.",
        "There is a sum, hereinafter called the Storage Fee, for each week.",
        "There is a payer (hereinafter referred to as Oakby or PAYING PARTY), and the Paying Party pays.",
        "Sums are due. Storage Fee means one of them, and the Storage Fee is weekly.",
        "THE GROWER SHALL BEAR THE STORAGE FEE.",
        "The parties have signed this Grain Supply Agreement today.",
    ],
)
def test_names_places_laws_titles_and_openings_are_no_terms(sentence):
    assert found(*GLOSSARY, sentence, sentence, sentence) == []


@pytest.mark.parametrize(
    ("sentence", "severity"),
    [
        ("The Grower shall bear the Storage Fee.", "info"),
        ("The Fees are weekly, the Fees are fixed and the Fees are net.", "warning"),
        ("The Grower shall keep the Miller’s Confidential Information secret.", "warning"),
        ("The Grower shall wait for the Harvested Date to pass.", "warning"),
    ],
)
def test_words_that_may_be_a_name_are_only_info(sentence, severity):
    assert [each.severity for each in report(*GLOSSARY, sentence).findings] == [severity]


@pytest.mark.parametrize(
    "lines",
    [
        ["“Oakby Barn” means the store.", "Grain is sold by Oakby from the Oakby Barn or the Oakby Dryer today."],
        ["“Your Field” means the land.", "Sow Your Field, and tell us of Your Harvest Date soon."],
        ["“Dry Grain Store” means the barn.", "It goes to the Dry Grain Store, or another Dry Grain store nearby."],
        ["The sacks bear a credit (e.g., “Grown in the Vale by Oakby”)."],
        ["“Moisture Content (MC)” means the share of water.", "The Moisture Content is measured."],
        ["“Reap/Reaped” means cut.", "The barley is Reaped in August."],
        ["“Silo” means a tower. Each Silo shall be numbered."],
    ],
)
def test_brands_examples_and_other_forms_of_a_term_are_no_faults(lines):
    assert found(*GLOSSARY, *lines) == []


def test_a_glossary_should_hold_each_term_that_is_used_often():
    entries = [f"“{name} Sum” means an amount." for name in ("Oat", "Rye", "Hay")]
    uses = ["The Oat Sum, the Rye Sum and the Hay Sum are paid.", *["The Grower pays for each Spoiled Sack."] * 3]
    assert [(each.label, each.severity) for each in report(*GLOSSARY, *entries, *uses).findings] == [
        ("Spoiled Sack", "warning")
    ]


LONG_GLOSSARY = [
    *GLOSSARY,
    *(f"“{name} Sum” means an amount." for name in ("Oat", "Rye", "Hay")),
    "The Oat Sum, the Rye Sum and the Hay Sum are paid.",
]


def warned(*lines):
    return [each.label for each in report(*lines).findings if each.severity == "warning"]


@pytest.mark.parametrize(
    ("opening", "term"),
    [
        ([], "Haulage Terms"),
        ([], "Miller Grain Price"),
        (["SEED MERCHANT:"], "Seed Merchant"),
        ([table([paragraph("Drying Service"), paragraph("The Drying Service runs daily.")])], "Drying Service"),
    ],
)
def test_a_title_a_compound_or_a_bare_label_needs_an_entry_if_it_is_used_very_often(opening, term):
    use = f"The Grower relies on the {term} throughout."
    assert warned(*LONG_GLOSSARY, *opening, *[use] * 6) == [term]
    assert warned(*LONG_GLOSSARY, *opening, *[use] * 3) == []


def test_one_late_remark_does_not_define_a_term_that_is_used_very_often():
    late = "There is a payment, hereinafter called the Drying Charge, for wet loads."
    assert warned(*LONG_GLOSSARY, *["The Grower pays each Drying Charge promptly."] * 6, late) == ["Drying Charge"]


def test_a_heading_does_not_keep_the_promise_of_a_definition_for_a_term_that_is_used_very_often():
    uses = ["Each Seed Merchant (as defined below) agrees.", *["The Grower pays each Seed Merchant promptly."] * 6]
    assert warned(*LONG_GLOSSARY, *uses, "Seed Merchants") == ["Seed Merchant"]


def test_the_message_names_the_plural_too():
    (finding,) = report(*GLOSSARY, *["It is cut on each Harvest Day."] * 2, "It rains on all Harvest Days.").findings
    assert "“Harvest Day” (or “Harvest Days”)" in finding.message


@pytest.mark.parametrize(
    ("remark", "term"),
    [("", "Approved Bank"), ("To spoil any of the Stored Grain means to let it rot.", "Stored Grain")],
)
def test_a_participle_is_no_name_and_the_object_of_a_phrase_is_not_being_defined(remark, term):
    assert warned(*LONG_GLOSSARY, remark, *[f"The Grower relies on the {term} throughout."] * 3) == [term]


def test_the_long_name_of_the_agreement_is_no_term():
    uses = ["Both have read this Milling Agreement fully.", *["Both keep the Milling Agreement safe."] * 6]
    assert warned(*LONG_GLOSSARY, "“Agreement” means this document.", *uses) == []


@pytest.mark.parametrize(
    "lines",
    [
        ["The Grower accepts our Haulage Terms today."] * 3,
        ["The Grower ships the Long Ear barley.", *["The Grower sows Long Ear barley."] * 2],
        ["There is a firm (the “Company”).", "The Grower shall guard the Company Records well."],
    ],
)
def test_a_possessive_an_adjective_or_a_party_s_name_is_too_little_for_a_warning(lines):
    assert warned(*LONG_GLOSSARY, *lines) == []


def test_a_counted_phrase_with_a_usual_noun_needs_no_glossary():
    assert warned(*GLOSSARY, *["The Grower pays each Drying Charge promptly."] * 3) == ["Drying Charge"]


@pytest.mark.parametrize(
    ("sentence", "severity"),
    [
        ("There is a weekly sum (the “Silo Rent”).", "warning"),
        ("There is a weekly sum (“Silomiete”).", "info"),
        ("“to winnow” means to blow the chaff away.", "info"),
    ],
)
def test_an_unused_name_that_may_be_a_gloss_is_only_info(sentence, severity):
    assert [each.severity for each in report(*GLOSSARY, sentence).findings] == [severity]


def test_terms_are_not_indexed_when_they_are_off():
    analysis = analyse(word(*GLOSSARY, "2.2\tThe Storage Fee is paid under clause 2.1."))
    check_analysis(analysis)
    assert "terms" not in vars(analysis)


def test_only_a_glossary_outweighs_a_statement_that_definitions_are_elsewhere():
    borrowing = "Capitalised terms have the meanings given in the Framework Deed."
    named = [f"There is a sum (the “{name} Toll”), and the {name} Toll is paid." for name in ("Ash", "Elm", "Fir")]
    use = "The Grower shall keep the Miller’s Confidential Information secret."
    assert warned(borrowing, *GLOSSARY, *named, use) == []
    assert warned(borrowing, *LONG_GLOSSARY, use) == ["Confidential Information"]


def test_a_label_on_a_cover_page_defines_its_words():
    cover = table([paragraph("Storage Fee"), paragraph("£40 a week")])
    assert found(cover, *GLOSSARY, "The Grower shall bear the Storage Fee.") == []


@pytest.mark.parametrize(
    ("opening", "reason"),
    [
        ("Capitalised terms have the meanings given in the Framework Deed.", "Framework Deed"),
        ("Terms that are not defined herein have their meanings under the Framework Deed.", "Framework Deed"),
        ("Schedule 4", "schedule"),
    ],
)
def test_a_document_with_definitions_elsewhere_gets_one_note(opening, reason):
    checked = report(opening, *GLOSSARY[1:4], "1.3\tThe Grain Price and the Storage Fee are paid on the Harvest Date.")
    (note,) = checked.notes
    assert reason in note
    assert checked.findings == []


@pytest.mark.parametrize(
    "definition",
    [
        paragraph("“Silo Rent” means the weekly sum."),
        paragraph('"Silo Rent", for any tower, shall mean the weekly sum.'),
        paragraph("‘Silo Rent’: the weekly sum."),
        paragraph("Silo Rent means the weekly sum."),
        paragraph("“Silo Rent” has the meaning given in the lease."),
        paragraph("There is a weekly sum (together, the “Silo Rent”)."),
        paragraph("There is a weekly sum (“the Silo Rent”)."),
        paragraph("There is a weekly sum (the Silo Rent)."),
        paragraph("There are weekly sums, each a “Silo Rent”."),
        paragraph("There is a weekly sum (the ‘‘Silo Rent’’)."),
        paragraph("There is a weekly sum of 1200 (“Silo Rent”)."),
        paragraph("There is a weekly sum, hereinafter referred to as the “Silo Rent”."),
        paragraph(run("Silo Rent", "<w:b/>") + run(": the weekly sum.")),
        table([paragraph("“Silo Rent”"), paragraph("the weekly sum")]),
        table([paragraph("Silo Rent"), paragraph("the weekly sum")]),
    ],
)
def test_each_way_of_defining_is_read(definition):
    lines = [*GLOSSARY[:2], definition, *GLOSSARY[2:]]
    assert found(*lines) == [("unused-term", "Silo Rent")]
    assert found(*lines, "The Grower shall bear the Silo Rents.") == []


@pytest.mark.parametrize(
    "lines",
    [
        ["“Subsidiary” means a company that is owned.", "The Miller answers for its Subsidiaries."],
        ["“Control” means the power to direct.", "The mill is controlled by a family."],
        ["“Moisture Content” or “MC” means the share of water.", "The MC is measured."],
        ["The sacks are sold “as is” and marked “Fragile”."],
        ["The Grower shall follow clause 2 (“Sale”) and avoid ultraviolet (“UV”) light."],
    ],
)
def test_other_forms_second_names_and_plain_quotations_are_not_unused(lines):
    assert found(*GLOSSARY, *lines) == []


def test_a_use_inside_its_own_definition_does_not_count():
    assert found(*GLOSSARY, "“Silo” means a tower, and each Silo is numbered.") == [("unused-term", "Silo")]


def test_a_file_of_definitions_gets_one_note():
    checked = report(*(f"“{letter}ory Sum” means an amount." for letter in "BCDFGHJKLMNP"))
    assert (checked.findings, len(checked.notes)) == ([], 1)


@pytest.mark.parametrize("meaning", ["the first of May", "a quarter day as defined in the statute"])
def test_a_second_meaning_is_found_with_the_first(meaning):
    (finding,) = report(*GLOSSARY, f"2.2\t“Harvest Date” means {meaning}.").findings
    assert (finding.type, finding.location, finding.related[0].location) == ("duplicate-term", "2.2", "1.1")


@pytest.mark.parametrize(
    "lines",
    [
        ["“Harvest Date” means the day on which reaping ends."],
        ["In this clause, “Harvest Date” means the first of May."],
        ["2.2\tIn this clause:", "(a)\t“Harvest Date” means the first of May."],
        ["“Harvest Date” includes the day after."],
        ["“Harvest Date” means the Harvest Date as defined above."],
        ["“Miller” means Fernhill Mills Ltd."],
        ["[“Harvest Date” means the first of May.]"],
        ["“Harvest Date” means the first of May.", "[ ] “Harvest Date” means the first of June."],
        ["Schedule 1", "1.\t“Harvest Date” means the first of May.", "2.\tBarley is cut by the Harvest Date."],
    ],
)
def test_a_repeated_limited_or_optional_definition_is_no_duplicate(lines):
    assert found(*GLOSSARY, *lines) == []


def test_the_files_of_one_contract_share_their_terms():
    main = word("Grain Agreement", *GLOSSARY, "2.2\t“Silo Rent” means the weekly sum in Schedule 1.")
    schedule = word(
        "Schedule 1",
        "1.\tThe Grower shall pay the Silo Rent and the Storage Fee by the Harvest Date.",
        "2.\t“Grain Price” means nothing at all.",
    )
    reports = on.check_together([main, schedule], settings=on.Settings(terms=True))
    assert [[(each.type, each.label) for each in report.findings] for report in reports] == [
        [],
        [("undefined-term", "Storage Fee"), ("duplicate-term", "Grain Price")],
    ]


@pytest.mark.parametrize(
    ("language", "definition", "use"),
    [
        ("de", "Es gibt einen Speicher (nachfolgend „Kornlager“).", "Die Tür des Kornlagers bleibt zu."),
        ("fr", "« Grenier » désigne le bâtiment nord.", "Les Greniers restent fermés."),
        ("it", "Vi è un edificio (di seguito, il “Granaio”).", "I Granai restano chiusi."),
        ("ru", "Есть здание (далее — «Хранилище»).", "Зерно лежит в Хранилищах."),
        ("ja", "北の建物（以下「本倉庫」という。）を貸す。", "乙は本倉庫を閉める。"),
    ],
)
def test_an_unused_term_is_found_in_other_languages(language, definition, use):
    assert [kind for kind, _ in found(definition, language=language)] == ["unused-term"]
    assert found(definition, use, language=language) == []


def test_a_language_without_the_words_gets_a_note():
    checked = report("«Αποθήκη» σημαίνει το κτίριο.", language="el")
    assert checked.findings == []
    assert any("Defined terms were not read" in note for note in checked.notes)
