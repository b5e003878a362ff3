"""Small contracts, one of them in three forms, and the checks that every edited copy must pass."""

import io
import re

import ooxml_numbering as on
from ooxml_numbering.read.load import load
from tests.support.copies import _flaws, audit, entries, seen
from tests.support.word import bookmark, docx, field, paragraph, run

FORMS = ("fields", "typed references", "all typed")
LINES = [
    (0, "1.", "Supply"),
    (1, "1.1", "The Supplier shall deliver the goods, subject to clause {3.1}."),
    (1, "1.2", "The Supplier shall:"),
    (2, "(a)", "pack the goods; and"),
    (2, "(b)", "insure them."),
    (0, "2.", "Payment"),
    (1, "2.1", "The Customer shall pay within 30 days."),
    (1, "2.2", "Interest runs on a sum that is late under clause {2.1}."),
    (0, "3.", "Liability"),
    (1, "3.1", "Neither party owes more than the price."),
    (1, "3.2", "Nothing limits a claim under clause {1.2(b)} or clause {2}."),
]
CLAUSES = [
    *("Services", ">The Supplier shall provide the services.", ">The Supplier shall report monthly."),
    *("Payment", ">The Buyer shall pay in thirty days.", ">Late sums bear interest."),
    *(">The Buyer may withhold sums that are:", ">>disputed;", ">>not invoiced; or", ">>already paid."),
    *("Liability", ">Liability is capped at the fees.", ">Nothing limits liability for fraud."),
    *("Secrecy", ">Each party keeps secrets.", ">Secrets are returned on request."),
    *("General", ">English law governs."),
]


def contract(form):
    def content(number, label, text):
        if form != "fields":
            return run((f"{label}\t" if form == "all typed" else "") + re.sub("[{}]", "", text))
        pieces = re.split("[{}]", text)
        runs = (field(f"REF {_name(each)} \\w \\h", each) if at % 2 else run(each) for at, each in enumerate(pieces))
        return bookmark(_name("1.2(b)" if label == "(b)" else label), "".join(runs), number)

    return docx(
        *(
            paragraph(
                content(number, label, text), **{"left": 720 * level} if form == "all typed" else {"level": level}
            )
            for number, (level, label, text) in enumerate(LINES)
        ),
        paragraph("Signed by the parties."),
    )


def automatic(*texts, **options):
    """Each ">" is a level. A paragraph or a table in XML passes."""

    def block(text):
        words = text.lstrip(">")
        return text if text.startswith(("<w:p>", "<w:tbl")) else paragraph(words, level=len(text) - len(words))

    return docx(*map(block, texts), **options)


def typed(*texts):
    return docx(*map(paragraph, texts))


def insure(editor):
    editor.insert("The Supplier shall insure.", after="1", heading="Insurance")


def line_with(data, words):
    return next(each for each in lines(data) if words in each)


def _name(citation):
    return "_Ref" + "_".join(re.findall(r"\w+", citation))


def lines(data, view="accepted"):
    return [" ".join(each.split()) for each in seen(data, view) if each.strip()]


def body(data, view):
    paragraphs = [each for each in load(data, view=view).main.paragraphs if each.label or each.text]
    return "\n".join(f"{each.label.text if each.label else ''}{each.text}" for each in paragraphs).rstrip()


def edited(data, steps, *, audited=False):
    """The lines of the copy, and the result. Tracked and outright, the edit reads the same, and harms nothing."""
    editor, copies = on.Editor(data), {True: io.BytesIO(), False: io.BytesIO()}
    steps(editor)
    results = [editor.save(copy, track_changes=tracked) for tracked, copy in copies.items()]
    tracked, outright = (each.getvalue() for each in copies.values())
    assert lines(tracked) == lines(outright) and results[0].references == results[1].references
    assert sorted(lines(tracked, "rejected")) == sorted(lines(data))
    assert body(tracked, "rejected") == body(data, "accepted")
    for copy in (tracked, outright):
        assert not _flaws(entries(copy)) - _flaws(entries(data))
        errors = audit(copy) - audit(data) if audited else ()
        # The validator asks for more in a w:trPr that holds only a tracked change, which ECMA-376 allows.
        assert not [each for _, each in errors if copy is outright or "sequence content is missing" not in each]
        stale = [each for each in on.check(copy).findings if each.type in ("stale-reference", "outdated-reference")]
        assert results[0].references or not stale
    return lines(outright), results[0], tracked
