"""Edits after which a reference or some words could change their meaning unseen."""

import io
import json

import pytest

import ooxml_numbering as on
from ooxml_numbering.read.load import load
from tests.support.folders import invoke
from tests.support.word import bookmark, docx, field, paragraph, run, table

BODY = [
    "Services",
    ">The Supplier shall provide the services.",
    ">The Supplier shall report monthly.",
    "Payment",
    ">The Buyer shall pay in thirty days.",
    ">Late sums bear interest.",
    ">The Buyer may withhold sums that are:",
    ">>disputed;",
    ">>not invoiced; or",
    ">>already paid.",
    "Liability",
    ">Liability is capped at the fees.",
    ">Nothing limits liability for fraud.",
    "Secrecy",
    ">Each party keeps secrets.",
    ">Secrets are returned on request.",
    "General",
    ">English law governs.",
]


def auto(*lines, **options):
    """Each ">" is a level, "~" is no number, and a block of XML passes."""

    def one(line):
        if line.startswith(("<w:p>", "<w:tbl", "<w:sdt")):
            return line
        text = line.lstrip(">")
        return paragraph(line[1:]) if line.startswith("~") else paragraph(text, level=len(line) - len(text))

    return docx(*map(one, lines), **options)


def texts(data):
    return [each.text for each in load(data).main.paragraphs]


def line(data, words):
    return next(each for each in texts(data) if words in each)


def edited(source, steps, **options):
    steps(editor := on.Editor(source))
    result = editor.save(out := io.BytesIO(), **options)
    return out.getvalue(), result


def fixed(source, **options):
    result = on.fix(source, out := io.BytesIO(), **options)
    return out.getvalue(), result


def insure(editor):
    editor.insert("The Supplier shall insure.", after="1", heading="Insurance")


@pytest.mark.parametrize(
    "words, clause, place",
    [
        ("Clauses 2 to 4", "3", {"before": "1"}),  # "3 to 4": Liability no longer survives
        ("Clauses 2 to 4", "2", {"after": "4"}),  # "4 to 3"
        ("Clauses 2 to 3", "1", {"after": "2"}),  # "1 to 3": Services now survives
        ("Clauses 2.1-2.3", "2.3", {"under": "4"}),  # "2.1-4.3": takes in all of Liability and Secrecy
        ("Clauses 2.3(a)-(c)", "2.3(a)", {"after": "2.3(c)"}),  # "(c)-(b)"
    ],
)
def test_range_whose_members_move_apart(words, clause, place):
    """A range that a move makes cover other clauses is listed."""
    data, result = edited(auto(*BODY, f">{words} survive termination."), lambda e: e.move(clause, **place))
    assert result.references, line(data, "survive")


@pytest.mark.parametrize("clause, right", [("2.3(b)", "2.3(a) and 3.1(a)"), ("2.3(a)", "3.1(a) and 2.3(a)")])
def test_bare_limb_of_a_list_whose_members_part(clause, right):
    """ "2.3(a) and (b)" must not silently become "2.3(a) and (a)"."""
    data, result = edited(auto(*BODY, ">Clauses 2.3(a) and (b) apply."), lambda e: e.move(clause, under="3.1"))
    assert result.references or right in line(data, "Clauses"), line(data, "Clauses")


def test_abbreviated_range_keeps_its_end():
    """ "Clauses 2.1-3" is 2.1 to 2.3, and must not silently become "3.1-4"."""
    data, result = edited(auto(*BODY, ">Clauses 2.1-3 apply."), insure)
    assert result.references or "3.1-3 " in line(data, "Clauses"), line(data, "Clauses")


@pytest.mark.parametrize("words", ["Signed by ____Name____ here.", "The price is 5*3*2 pounds."])
def test_inserted_text_loses_no_characters(words):
    """Blanks and multiplication signs are not Markdown: 5*3*2 must not become 532."""
    data, _ = edited(auto(*BODY), lambda e: e.insert(words, after="5.1"))
    assert words in texts(data)


@pytest.mark.parametrize("text, kept", [("Fees:\n\n2025. This is the year of review.", "2025")])
def test_inserted_text_loses_no_words(text, kept):
    """A year that opens a paragraph is not dropped as a list marker."""
    try:
        data, _ = edited(auto(*BODY), lambda e: e.insert(text, after="5.1"))
    except on.EditError:
        return
    assert kept in " ".join(texts(data))


def test_table_of_clause_numbers():
    """Numbers in a table's column headed "Clause" follow, or are listed."""
    rows = [("Clause", "Subject"), ("3.1", "Cap"), ("4", "Secrecy"), ("2.3(a)", "Disputes")]
    data, result = edited(auto(*BODY, table(*([paragraph(a), paragraph(b)] for a, b in rows))), insure)
    assert len(result.references) == 3 or {"4.1", "5", "3.3(a)"} <= set(texts(data))


def test_own_number_in_new_text():
    """insert("3.3 The cap...") must not give "3.3 3.3 The cap": "(a)" is refused already."""
    try:
        data, _ = edited(auto(*BODY), lambda e: e.insert("3.3 The cap is annual.", after="3.2"))
    except on.EditError:
        return
    assert line(data, "annual") == "The cap is annual."


def test_new_schedule():
    """A schedule can be inserted before Schedule 1; today the error says "Try fewer levels"."""
    source = auto(
        *BODY,
        "~Schedule 1",
        "~1. Charges",
        "~1.1 Charges are fixed.",
        "~Schedule 2",
        "~1. Staff",
        "~1.1 Staff are named.",
    )
    data, _ = edited(source, lambda e: e.insert("The text is here.", before="Schedule 1", heading="Definitions"))
    assert "Schedule 3" in texts(data)


def test_vertical_tab_in_new_words():
    """A line break as Word's clipboard gives it (VT) works, or the error names the step; today "Please report this"."""
    try:
        edited(auto(*BODY), lambda e: e.replace("5.1", "law", "a\x0bb"))
    except on.EditError as error:
        assert "Step 1" in str(error)


def inserted(text, level):
    mark = 'w:id="900" w:author="Counsel" w:date="2024-01-01T00:00:00Z"'
    return paragraph(f"<w:ins {mark}>{run(text)}</w:ins>", level=level, properties=f"<w:rPr><w:ins {mark}/></w:rPr>")


def test_edit_of_a_draft_with_somebodys_tracked_insertion():
    """check knows that "3.1" means the cap, now 3.2. An edit must not tie it to the insertion and hide the fault."""
    source = auto(*BODY[:11], inserted("The Buyer shall mitigate.", 1), *BODY[11:], ">See clause 3.1.")
    assert on.check(source).findings
    data, result = edited(source, insure)
    assert line(data, "See") == "See clause 4.2." or result.references, line(data, "See")


def computed(code):
    words = ["The Supplier shall supply.", "The Buyer shall pay.", "Liability is capped.", "See clause 2 and clause 3."]
    if code.startswith("SEQ"):
        return docx(*(paragraph(field(code, str(n)) + run(".\t" + each)) for n, each in enumerate(words, 1)))
    return docx(*(paragraph(field(code) + run("\t" + each)) for each in words))


@pytest.mark.parametrize("code", ["SEQ Clause \\* ARABIC", "LISTNUM LegalDefault \\l 1", "AUTONUMLGL"])
def test_insertion_among_numbers_that_fields_compute(code):
    """A new clause among SEQ, LISTNUM or AUTONUM numbers must not give 1, 2, 2, 3, 4."""
    data, _ = edited(computed(code), lambda e: e.insert("More words.", after="1"))
    assert [each.citation for each in on.outline(data).clauses] == list("12345")
    assert line(data, "See").endswith("See clause 3 and clause 4.")


def test_not_used_among_seq_numbers():
    """keep_number changes no number; today 1, 1, 2, 3 and "clause 1 and clause 1(2)"."""
    data, _ = edited(computed("SEQ Clause \\* ARABIC"), lambda e: e.delete("1", keep_number=True))
    assert line(data, "See") == "4.\tSee clause 2 and clause 3."


def test_field_on_a_seq_number_that_is_demoted():
    """REF to a SEQ number, whose clause becomes 1(a), must not silently go on reading "2"."""
    seq = lambda n: field("SEQ Clause \\* ARABIC", str(n))
    source = docx(
        paragraph(seq(1) + run(".\tThe Supplier shall supply.")),
        paragraph(bookmark("_Ref2", seq(2)) + run(".\tThe Buyer shall pay.")),
        paragraph(seq(3) + run(".\tLiability is capped.")),
        paragraph(seq(4) + run(".\tSee clause ") + field("REF _Ref2 \\h", "2") + run(".")),
    )
    with pytest.raises(on.EditError, match="A field computes"):
        edited(source, lambda e: e.move("2", under="1"))


@pytest.mark.parametrize(
    "title, words",
    [
        ("", "Clause 3.1 of the Agreement applies."),
        ("SERVICES AGREEMENT", "Clause 3.1 of the Services Agreement applies."),
        ("", "The exercise under Clause 3.1 of the Option is final."),
        ("", "The giving under clause 3.1 of Notice is final."),
        ("", "The clause 3.1 SLA credits are due."),
    ],
)
def test_reference_taken_for_another_documents(title, words):
    """A moved clause's old number, followed by a name that may be this contract's or no document's, follows or is listed."""
    data, result = edited(auto(*["~" + title] * bool(title), *BODY, ">" + words), insure)
    assert result.references or words.replace("3.1", "4.1") in texts(data)


def test_reference_to_the_contract_in_french():
    """ "l'article 2 du Contrat" follows or is listed."""
    lines = [
        "Article 1er Objet",
        "Le vendeur livre les biens dans le délai.",
        "Article 2 Prix",
        "L'acheteur paie le prix de la vente.",
        "Article 3 Durée",
        "Le prix est fixé à l'article 2 du Contrat.",
    ]
    data, result = edited(docx(*map(paragraph, lines)), lambda e: e.delete("1"))
    assert result.references or "article 1 du" in line(data, "fixé")


def test_rewording_that_renumbers_items_in_a_sentence():
    """ "5.2(b)" meant "object"; after the replace it silently means "wait"."""
    source = auto(*BODY, ">The Buyer may (a) pay, (b) object or (c) wait.", ">See clause 5.2(b).")
    data, result = edited(
        source, lambda e: e.replace("5.2", "(a) pay, (b) object or (c) wait", "(a) object or (b) wait")
    )
    assert result.references or line(data, "See") == "See clause 5.2(a)."


def test_deleting_an_item_in_a_sentence():
    """delete("5.2(b)") must not delete the whole of 5.2, with (a) and (c)."""
    try:
        data, _ = edited(auto(*BODY, ">The Buyer may (a) pay, (b) object or (c) wait."), lambda e: e.delete("5.2(b)"))
    except on.EditError:
        return
    assert "(a) pay" in " ".join(texts(data))


def test_tracked_move_of_a_last_clause_with_a_control_and_a_table():
    """A tracked move must not fail with "Please report this"."""
    control = run("See ") + "<w:sdt><w:sdtPr/><w:sdtContent>" + run("clause 3.1") + "</w:sdtContent></w:sdt>"
    edited(
        auto(*BODY, ">" + control, table([paragraph("Cap"), paragraph("Clause 3.1")])),
        lambda e: e.move("5", before="1"),
    )


def typed(*lines):
    return docx(*map(paragraph, lines))


@pytest.mark.parametrize(
    "words",
    [
        "The cap in clause 4.1 does not apply to the insurance under clause 3.1.",
        "The audit right in clause 3.1 survives.",
    ],
)
def test_gap_whose_lost_sub_clause_is_cited(words):
    """Clause 3 was deleted by hand and 3.1 is still cited: closing the gap makes 3.1 the cap and 4.1 secrecy."""
    source = typed(
        "1. Services",
        "1.1 The Supplier shall provide the services.",
        "2. Payment",
        "2.1 The Buyer shall pay in thirty days.",
        "4. Liability",
        "4.1 Liability is capped at the fees.",
        "5. Secrecy",
        "5.1 Each party keeps secrets.",
        "6. General",
        "6.1 " + words,
    )
    _, result = fixed(source)
    assert result.references or "skip" in [each.finding.type for each in result.left]


@pytest.mark.parametrize("address", ["3.1 and 3.2", "3.1-3.2", "3 (Secrecy)"])
def test_address_that_is_more_than_one_citation(address):
    """A list or range must not delete just its first member, nor "3 (Secrecy)" delete 3 Liability."""
    with pytest.raises(on.EditError):
        edited(auto(*BODY), lambda e: e.delete(address))


@pytest.mark.parametrize("role", ["path", "against", "file"])
def test_server_never_changes_an_input(tmp_path, role):
    """An earlier copy of ours that is now the source, the earlier draft or an inserted file is not overwritten."""
    from tests.mcp.test_server import session

    (tmp_path / "a.docx").write_bytes(auto(*BODY, ">See clause 4.1."))
    editor = on.Editor(tmp_path / "a.docx")
    editor.delete("3")
    editor.save(tmp_path / "b.docx", track_changes=False)
    before = (tmp_path / "b.docx").read_bytes()

    async def conversation(call):
        path = "b.docx" if role == "path" else "a.docx"
        asked = {"path": path, "version": (await call("outline", path=path))["version"], "output": "b.docx"}
        if role == "against":
            await call("fix", against="b.docx", **asked)
        else:
            step = (
                {"op": "delete", "clause": "1"} if role == "path" else {"op": "insert", "after": "1", "file": "b.docx"}
            )
            await call("edit", steps=[step], **asked)

    session(tmp_path, conversation)
    assert (tmp_path / "b.docx").read_bytes() == before


def test_inserted_file_with_a_title():
    """A rider's title must not become a scope that takes in the rest of the contract, so that no reference follows."""
    rider = typed(
        "AUDIT RIDER", "7. Audit", "7.1 Keep records.", "7.2 Show those in clause 7.1, subject to clause 3.1."
    )
    with pytest.raises(on.EditError, match="AUDIT RIDER"):
        edited(auto(*BODY, ">See clause 4.1."), lambda e: e.insert(rider, after="2"))


def test_inserted_schedule_file_keeps_its_own_reference():
    """ "paragraph 1.1" of the inserted file must not silently come to mean the contract's 1.1."""
    rider = typed("Schedule 1", "1. Audit", "1.1 Keep records.", "1.2 See paragraph 1.1.")
    try:
        data, result = edited(auto(*BODY), lambda e: e.insert(rider, after="2"))
    except on.EditError:
        return
    assert result.references or "paragraph 1.1" not in line(data, "See")


def test_inserted_file_with_a_tracked_deletion():
    """It is inserted, or the error names the step and the cause; today "Please report this"."""
    gone = '<w:del w:id="9" w:author="Counsel" w:date="2024-01-01T00:00:00Z"><w:r><w:delText>secret </w:delText></w:r></w:del>'
    try:
        edited(auto(*BODY), lambda e: e.insert(auto("Audit", ">" + run("Keep ") + gone + run("records.")), after="2"))
    except on.EditError as error:
        assert "Step 1" in str(error)


def test_file_into_a_strict_document():
    """A step that cannot be done raises EditError with its step, not ComposeError."""
    with pytest.raises(on.EditError, match="Step 1"):
        edited(auto(*BODY, strict=True), lambda e: e.insert(auto("Audit", ">Keep records."), after="2"))


def test_together_does_not_question_a_reference_that_it_rewrote(tmp_path):
    """ "paragraph 3.1 of Schedule 1" is rewritten, and must not also get "not read as a reference ... may mean Liability"."""
    core = typed(
        "CORE TERMS",
        "1. Services",
        "1.1 Provide them as paragraph 3.1 of Schedule 1 says.",
        "2. Insurance",
        "2.1 Insure.",
        "2. Payment",
        "2.1 Pay in 30 days.",
        "3. Liability",
        "3.1 Liability is capped.",
    )
    schedule = typed(
        "Schedule 1 (Charges)",
        "1. Charges",
        "1.1 Credits count towards Clause 3.1 of the Core Terms.",
        "2. Rates",
        "2.1 Rates are fixed.",
        "2. Index",
        "2.1 Indexed.",
        "3. Staff",
        "3.1 Staff are named.",
    )
    (tmp_path / "core-terms.docx").write_bytes(core)
    (tmp_path / "schedule-1.docx").write_bytes(schedule)
    command = [
        sys.executable,
        "-m",
        "ooxml_numbering",
        "fix",
        str(tmp_path),
        "--together",
        "--dry-run",
        "--format",
        "json",
    ]
    files = json.loads(subprocess.run(command, capture_output=True).stdout)["files"]
    assert all(each["updated"] for each in files) and [each["references"] for each in files] == [[], []]


def part_field(form):
    """ "See clause 2.3(b)." of which a part, or each part, is a field."""
    body = list(BODY)
    body[6] = ">" + bookmark("_Ref2", run(BODY[6][1:]), 2)
    body[8] = ">>" + bookmark("_Ref1", run(BODY[8][2:]))
    head = field("REF _Ref2 \\r \\h", "2.3") if form[0] == "F" else run("2.3")
    limb = field("REF _Ref1 \\n \\h", "(b)") if form[1] == "F" else run("(b)")
    return [*body, ">" + run("See clause ") + head + limb + run(".")]


@pytest.mark.parametrize(
    "form, steps, right",
    [
        ("FT", lambda e: e.insert("void;", before="2.3(a)"), "2.3(c)"),
        ("FT", lambda e: e.delete("2.3(b)"), "listed"),
        ("FT", lambda e: e.move("2.3(b)", under="3.1"), "3.1(a)"),
        ("TF", insure, "3.3(b)"),
        ("FF", lambda e: e.move("2.3(b)", under="3.1"), "3.1(a)"),
    ],
)
def test_reference_that_is_part_field(form, steps, right):
    """A field "2.3" with a typed "(b)", the reverse, or two fields, are one reference: it follows or is listed."""
    data, result = edited(auto(*part_field(form)), steps)
    assert result.references or line(data, "See") == f"See clause {right}.", line(data, "See")


def test_reference_that_is_part_field_against_a_draft():
    """Typed "2.3" with a field "(b)" follows under fix --against, or is listed."""
    old = part_field("TF")
    data, result = fixed(auto(*old[:3], "Insurance", ">Insure it.", *old[3:]), against=auto(*old))
    assert result.references or result.left or line(data, "See") == "See clause 3.3(b)."


@pytest.mark.parametrize(
    "look", [{"properties": "<w:keepNext/>"}, {"bold": True}, {"properties": '<w:outlineLvl w:val="0"/>'}]
)
def test_heading_of_the_next_clause_is_not_deleted(look):
    """An unnumbered heading above clause 4 does not go with 3.2."""
    heading = paragraph(
        run("Confidential matters", "<w:b/>" * look.get("bold", 0)), properties=look.get("properties", "")
    )
    data, _ = edited(auto(*BODY[:13], heading, *BODY[13:]), lambda e: e.delete("3.2"))
    assert "Confidential matters" in texts(data)


def test_quoted_wording_of_another_document_is_not_rewritten():
    """New wording for the Lease cites the Lease's clause 4.1, not ours."""
    words = "Clause 3 of the Lease shall read: “Subject to clause 4.1, rent is due.”"
    data, _ = edited(auto(*BODY, ">" + words), insure)
    assert line(data, "Lease") == words


def test_reference_after_quoted_clauses():
    """Our own "clause 3.1", after a quotation that has a 3.1 too, follows or is listed."""
    source = typed(
        "1. Services",
        "1.1 The Supplier shall provide the services.",
        "2. Payment",
        "2.1 The Buyer shall pay.",
        "3. Liability",
        "3.1 Liability is capped at the fees.",
        "3.2 Nothing limits liability for fraud.",
        "4. Secrecy",
        "4.1 Each party keeps secrets.",
        "5. General",
        "5.1 Clause 3 of the Lease is replaced by the following:",
        "“3. Rent",
        "3.1 Rent is due.",
        "3.2 It is paid quarterly.”",
        "5.2 The cap in clause 3.1 applies.",
    )
    data, result = edited(source, insure)
    assert "clause 4.1" in line(data, "The cap") or "clause 3.1" in [each.text for each in result.references]


def test_heading_can_be_reworded():
    """The heading "Liability" is a whole paragraph, so "Give more of them" cannot be done."""
    data, _ = edited(auto(*BODY), lambda e: e.replace("3", "Liability", "Losses"))
    assert "Losses" in texts(data) and "Liability is capped at the fees." in texts(data)
