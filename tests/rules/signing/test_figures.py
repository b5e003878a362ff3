import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ooxml_numbering as on
from ooxml_numbering.language.vocabulary import load_vocabulary
from ooxml_numbering.numbers.numerals import format_number
from ooxml_numbering.rules.signing.figures import FigureReader
from tests.support.word import docx, paragraph


def said(language, text):
    return [in_words for _, in_words, _ in FigureReader(load_vocabulary(languages=[language])).mismatches(text)]


@pytest.mark.parametrize(
    ("language", "text", "right", "wrong", "in_words"),
    [
        ("en", "Pay within forty-five ({}) days.", "45", "40", 45),
        ("en", "The price is ten thousand pounds (£{}).", "10,000", "12,000", 10_000),
        ("en", "It is One Million Two Hundred Thousand Dollars (${}).", "1,200,000.00", "1,020,000.00", 1_200_000),
        ("en", "It is one hundred and fifty ({}) days.", "150", "100", 150),
        ("en", "It is Five Hundred and 00/100 Dollars (US${}).", "500.00", "600.00", 500),
        ("en", "It is Ten Dollars and Fifty Cents (${}).", "10.50", "11.50", 10),
        ("en", "Interest is two and one-half percent ({}%).", "2.5", "3.5", 2),
        ("en", "Interest is twenty and one-half percent ({}%).", "20.5", "25", 20),
        ("en", "Interest is five per cent ({}%).", "5", "5.5", 5),
        ("en", "It is due on the twenty-first ({}) day.", "21st", "22nd", 21),
        ("en", "The price is ${} (five thousand dollars).", "5,000", "50,000", 5000),
        ("en", "Pay within {} (thirty) days.", "30", "45", 30),
        ("de", "Die Miete beträgt {} Euro (in Worten: zweihundertfünfzig Euro).", "250,00", "205,00", 250),
        ("fr", "dans un délai de quatre-vingt-dix ({}) jours", "90", "80", 90),
        ("es", "la suma de dos mil quinientos euros ({} €)", "2.500", "2.050", 2500),
        ("pt", "o valor de R$ {} (mil e duzentos reais)", "1.200,00", "1.300,00", 1200),
        ("it", "entro {} (centoventi) giorni", "120", "180", 120),
        ("ru", "в течение {} (двадцати пяти) дней", "25", "20", 25),
        ("pl", "kwota {} zł (słownie: dwa tysiące złotych 00/100)", "2 000,00", "3 000,00", 2000),
        ("tr", "{} (otuz beş) gün", "35", "30", 35),
        ("id", "selama {} (dua belas) bulan", "12", "20", 12),
        ("vi", "{} đồng (bằng chữ: hai mươi lăm triệu đồng)", "25.000.000", "20.000.000", 25_000_000),
        ("zh", "人民币壹万贰仟元整（¥{}）", "12,000", "10,000", 12_000),
        ("zh", "{}元（大写：伍仟元整）", "5000", "6000", 5000),
    ],
)
def test_words_are_compared_with_their_figures(language, text, right, wrong, in_words):
    assert (said(language, text.format(right)), said(language, text.format(wrong))) == ([], [in_words])


@pytest.mark.parametrize(
    "text",
    [
        "The Supplier shall do one (1) of these, or two.",
        "It is one-quarter of one percent (0.25%).",
        "It is one-half percent (0.5%), or sixty-six and two-thirds percent (66 2/3%).",
        "It is fifty cents ($0.50), or one cent ($.01).",
        "It is two million dollars ($2m), or three million dollars ($3 million).",
        "It lasts one year (12 months), or 24 months (two years).",
        "It lasts fourty five (45) days.",
        "Clause 5 (Two Party Consent) sets a fee of $100 (one time fee).",
        "It is between one and two (2) years of twelve (12) thirty (30) day months.",
        "The Buyer shall (1) choose one and (2) pay.",
        "It is 1/2 (one half).",
    ],
)
def test_what_is_not_wholly_understood_is_taken_to_agree(text):
    assert said("en", text) == []


@settings(derandomize=True, deadline=None, database=None)
@given(st.sampled_from(["en", "de", "fr", "es"]), st.integers(1, 999_999))
def test_every_number_that_word_spells_is_read_back(language, value):
    assert said(language, f"{format_number(value, 'cardinalText', language)} ({value + 1})") == [value]


def test_a_mismatch_that_repeats_is_one_finding():
    data = docx(*[paragraph("The Buyer shall pay within thirty (45) days.")] * 3)
    [finding] = on.check(data, settings=on.Settings(signing=True)).findings
    assert finding.message == "In “thirty (45)” the words say 30, and the figures say 45."
    assert (finding.type, finding.severity, len(finding.related)) == ("number-mismatch", "warning", 2)
