import json
import re
from pathlib import Path

import pytest

import ooxml_numbering as on
from tests.support.corpus import CORPUS, needs_corpus
from tests.support.word import docx

CASES = json.loads(Path(__file__).with_name("labels.json").read_text(encoding="utf-8"))["cases"]
INVISIBLE = re.compile("[\u00ad\u200b\u200c\u200e\u200f]")
each_case = pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])


def built(case):
    others = {name: case[name] for name in ("numbering", "styles", "footnotes", "header", "footer") if name in case}
    return docx(case["body"], strict=bool(case.get("strict")), **others)


@each_case
def test_a_case_gives_its_labels(case):
    """A disputed case states the default that is taken."""
    source = built(case)
    for key, view, attribute in (
        ("labels", "accepted", "label"),
        ("labels_rejected", "rejected", "label"),
        ("display", "accepted", "display"),
    ):
        if key in case:
            found = [None] * len(case[key])
            for each in on.labels(source, view=view):
                if each.part == "document" and (text := getattr(each, attribute)) is not None:
                    found[each.paragraph_index] = INVISIBLE.sub("", text)
            assert found == case[key]
    for part, expected in case.get("part_labels", {}).items():
        assert [each.label for each in on.labels(source) if each.part == part] == expected


@each_case
def test_only_a_disputed_case_has_uncertain_labels(case):
    assert any(each.uncertain for each in on.labels(built(case))) == (case["confidence"] == "disputed")


def agrees(evidence, label):
    """White space is ignored. A REF result lacks the last period, and with \\r or \\w may open with its context."""
    word, mine = ("".join(INVISIBLE.sub("", text).split()) for text in (evidence["label"], label))
    if evidence.get("caps"):
        word, mine = word.upper(), mine.upper()
    if evidence["evidence"].startswith("ref"):
        word, mine = word.rstrip("."), mine.rstrip(".")
        if mine and evidence["evidence"] != "ref-n":
            return re.search(r"(?:^|(?<!\d)|(?!\d))" + re.escape(mine) + "$", word) is not None
    return word == mine


@needs_corpus
def test_labels_agree_with_those_that_word_left_in_real_files():
    total, misses = 0, []
    for record in map(json.loads, (CORPUS / "labels.jsonl").read_text(encoding="utf-8").splitlines()):
        labels = on.labels(CORPUS / "docs" / record["file"])
        found = {each.paragraph_index: each.label for each in labels if each.part == "document"}
        total += len(record["labels"])
        misses += [(record["file"], one) for one in record["labels"] if not agrees(one, found.get(one["index"], ""))]
    assert total > 0
    assert len(misses) <= total // 1000, misses[:10]
