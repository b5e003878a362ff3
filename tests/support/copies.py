"""Make annotated and repaired copies, and assert what must hold for every one of them."""

import io
import re
import tempfile
import zipfile
from collections import Counter
from pathlib import Path

from lxml import etree

import ooxml_numbering as on
from ooxml_numbering.read.load import load

_CHANGEABLE = re.compile(
    r"(document|comments\w*|numbering|footnotes|endnotes|header|footer|\[Content_Types\])\d*\.xml(\.rels)?$"
)
_REVISIONS = ("ins", "del", "pPrChange", "rPrChange")


def annotated(data, **options):
    buffer = io.BytesIO()
    on.annotate(data, buffer, **options)
    assert_unharmed(data, buffer.getvalue())
    assert seen(buffer.getvalue()) == seen(data)
    return buffer.getvalue()


def fixed(data, **options):
    """The copy and its ``Repairs``, once the replay that ``fix`` promises has been repeated from outside."""
    buffer, again = io.BytesIO(), io.BytesIO()
    repairs = on.fix(data, buffer, **options)
    copy = buffer.getvalue()
    assert_unharmed(data, copy)
    assert not alarms(copy) - alarms(data)
    if options.get("track_changes", True):
        assert seen(copy, "rejected") == seen(data, "rejected")
    assert not on.fix(copy, again, **options).applied
    assert again.getvalue() == copy
    return copy, repairs


def alarms(data):
    """How many errors and warnings there are of each type, with the four kinds of break as one."""
    settings = on.Settings(ignore=["outdated-reference", "dangling-reference"])  # which a break may have hidden
    types = (finding.type for finding in on.check(data, settings=settings).findings if finding.severity != "info")
    return Counter("break" if name in ("reset", "duplicate", "skip", "order") else name for name in types)


def seen(data, view="accepted"):
    """Each paragraph of every part, as its automatic label and its text."""

    paragraphs = [paragraph for part in load(data, view=view).parts for paragraph in part.paragraphs]
    return [f"{each.label.text} {each.text}" if each.label else each.text for each in paragraphs]


def entries(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def find(root, name):
    """The WordprocessingML elements with this local name, in either namespace."""
    return list(root.iter(f"{{{etree.QName(root).namespace}}}{name}"))


def value(element, name):
    return element.get(f"{{{etree.QName(element).namespace}}}{name}")


def tree(data, name="document"):
    return etree.fromstring(entries(data)[f"word/{name}.xml"])


def comments(data):
    """By id, the paragraphs of each comment."""
    if "word/comments.xml" not in entries(data):
        return {}
    return {
        value(comment, "id"): ["".join(t.text for t in find(line, "t")) for line in find(comment, "p")]
        for comment in find(tree(data, "comments"), "comment")
    }


def anchored(data):
    """By comment id, the index of the paragraph that refers to it and the text in its range."""
    root = tree(data)
    paragraphs = find(root, "p")
    texts, open_ids, places = {}, set(), {}
    for element in root.iter("{*}*"):
        name, key = etree.QName(element).localname, value(element, "id")
        if name == "commentRangeStart":
            texts[key] = ""
            open_ids.add(key)
        elif name == "commentRangeEnd":
            open_ids.discard(key)
        elif name == "commentReference":
            places[key] = paragraphs.index(next(element.iterancestors("{*}p")))
        elif name in ("t", "footnoteReference"):
            texts |= {key: texts[key] + (element.text or "[mark]") for key in open_ids}
    return {key: (index, texts.get(key)) for key, index in places.items()}


def assert_unharmed(before, after):
    old, new = entries(before), entries(after)
    assert list(new)[: len(old)] == list(old)
    assert [name for name in old if old[name] != new[name] and not _CHANGEABLE.search(name)] == []
    assert not _flaws(new) - _flaws(old)


def _flaws(named_parts):
    """The faults that Word minds and that openxml-audit does not look for."""
    flaws, ids, marks = Counter(), Counter(), {}
    for name, content in named_parts.items():
        if not _CHANGEABLE.search(name) or not name.startswith("word/") or name.endswith(".rels"):
            continue
        root = etree.fromstring(content)
        flaws["w:t in a deletion"] += sum(len(find(deletion, "t")) for deletion in find(root, "del"))
        flaws["w:delText outside one"] += sum(
            not any(True for _ in t.iterancestors("{*}del")) for t in find(root, "delText")
        )
        flaws["nested insertion"] += sum(item.getparent().tag == item.tag for item in find(root, "ins"))
        kinds = Counter(value(character, "fldCharType") for character in find(root, "fldChar"))
        flaws["unclosed field"] += abs(kinds["begin"] - kinds["end"])
        flaws["unclosed bookmark"] += abs(len(find(root, "bookmarkStart")) - len(find(root, "bookmarkEnd")))
        flaws["cell that ends in no paragraph"] += sum(not find(cell, "p") for cell in find(root, "tc"))
        ids.update(value(item, "id") for kind in (*_REVISIONS, "comment", "bookmarkStart") for item in find(root, kind))
        opened = set()
        for mark in root.iter("{*}commentRangeStart", "{*}commentRangeEnd"):
            if mark.tag.endswith("Start"):
                opened.add(value(mark, "id"))
            elif value(mark, "id") in opened:
                opened.remove(value(mark, "id"))
            else:
                flaws["comment range that ends unopened"] += 1
        flaws["unclosed comment range"] += len(opened)
        for kind in ("comment", "commentReference"):
            marks.setdefault(kind, set()).update(value(item, "id") for item in find(root, kind))
    flaws["comment or reference on its own"] = len(marks["comment"] ^ marks["commentReference"])
    flaws["repeated id"] = ids.total() - len(ids)
    return flaws


def audit(data):
    """The errors that openxml-audit finds, without their places, which an edit shifts."""
    from openxml_audit import OpenXmlValidator

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "copy.docx")
        path.write_bytes(data)
        errors = OpenXmlValidator(max_errors=0).validate(path).errors
    return Counter((error.part_uri, error.description) for error in errors)
