"""The server, as a program that a user starts."""

import json
import socket
import sys
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest
from lxml import html
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from ooxml_numbering.batch.job import Job
from ooxml_numbering.batch.pool import WorkerPool
from ooxml_numbering.read.load import NamedBytes
from ooxml_numbering.settings import Settings
from ooxml_numbering.web.screens import SAMPLE, warm_up
from tests.support.folders import PHANTOM, contract, invoke
from tests.support.word import BASE, paragraph, parts, zipped

RELATIONSHIPS = f"{BASE}/officeDocument/2006/relationships"


def ask(address, path="/", headers=(), **fields):
    connection, headers, body = HTTPConnection(urlsplit(address).netloc), dict(headers), None
    if fields:
        boundary, body = encode_multipart({name.replace("_", "-"): value for name, value in fields.items()})
        headers["Content-Type"] = f"multipart/form-data; boundary={boundary}"
    connection.request("POST" if fields else "GET", path, body, headers)
    response = connection.getresponse()
    return response.status, response.headers, response.read()


def document(data, name="lease.docx"):
    upload = FileStorage(NamedBytes(data, name), name)
    return {"document": upload, "document_name": name, "document_note": "", "document_error": ""}


def server_at(address):
    port = urlsplit(address).port
    return next(
        child
        for child in psutil.Process().children()
        if any(each.laddr.port == port and each.status == "LISTEN" for each in child.net_connections())
    )


def test_it_listens_on_loopback_alone(address):
    assert {each.laddr.ip for each in server_at(address).net_connections() if each.status == "LISTEN"} == {"127.0.0.1"}


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(address, headers):
    assert ask(address, headers=headers)[0] == ask(address, "/show/reading", headers, **document(PHANTOM))[0] == 403


def test_every_answer_has_the_policy_and_is_not_cached(address):
    for _, headers, _ in (ask(address), ask(address, "/nowhere"), ask(address, "/show/reading", **document(PHANTOM))):
        assert headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")
        assert headers["Cache-Control"] == "no-store"


def test_a_large_document_is_not_written_to_disk_and_the_workers_end_with_the_server(serving, tmp_path):
    text = "".join(f"{number}. The Buyer shall pay. {'Interest runs. ' * 300}\n" for number in range(1, 300)).encode()
    with serving(tmp_path) as address:
        untouched = tmp_path.stat().st_mtime_ns  # which even a file that is unlinked at once would change
        assert ask(address, "/show/reading", **document(text, "terms.txt"))[0] == 200
        workers = server_at(address).children()
    assert workers and not psutil.wait_procs(workers, timeout=20)[1]
    assert tmp_path.stat().st_mtime_ns == untouched


def test_work_past_the_time_limit_is_stopped_with_a_message(serving, tmp_path):
    with serving(tmp_path, "--timeout", "0.001") as address:
        status, _, body = ask(address, "/show/reading", **document(contract(*["The Buyer shall pay."] * 3000)))
    assert status == 422 and "time limit" in json.loads(body)["error"]


def test_a_file_that_is_too_large_is_named_as_such(address):
    upload = FileStorage(NamedBytes(PHANTOM[:100], "data"), "data")
    assert b"larger than 200 MB" in ask(address, "/open", name="a.docx", size=str(2**30), data=upload)[2]


def test_a_request_without_its_document_is_refused(address):
    assert [ask(address, path, signing="true")[0] for path in ("/open", "/show/reading", "/download/repaired")] == [
        400
    ] * 3


def test_a_port_that_is_taken_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = invoke("serve", "--no-browser", "--port", taken.getsockname()[1])
    assert result.exit_code == 2 and "cannot be used" in result.stderr


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "waitress.server", None)
    monkeypatch.delitem(sys.modules, "ooxml_numbering.web.server", raising=False)
    result = invoke("serve", "--no-browser")
    assert result.exit_code == 2 and "[web]" in result.stderr


def test_the_sample_is_the_one_in_sample_docs(request):
    assert SAMPLE.read_bytes() == (request.config.rootpath / "sample_docs/several-faults-nda.docx").read_bytes()


def test_an_embedded_document_is_shown_with_its_finding_in_place(address):
    named = parts(paragraph("Recitals"), f'<w:altChunk xmlns:r="{RELATIONSHIPS}" r:id="inner"/>')
    link = f'<Relationship Id="inner" Type="{RELATIONSHIPS}/aFChunk" Target="inner.docx"/></Relationships>'
    links = "word/_rels/document.xml.rels"
    named |= {links: named[links].replace("</Relationships>", link), "word/inner.docx": PHANTOM}
    page = html.fromstring(json.loads(ask(address, "/show/reading", **document(zipped(named)))[2]))
    assert page.xpath("//aside/preceding-sibling::p[1]/span[@class='label']/text()") == ["1.2"]


def test_the_worker_that_was_warmed_up_is_kept():
    with closing(WorkerPool(1, 60)) as pool:
        assert "Number used twice" in pool.start(Job("", "", Settings(), work=warm_up))()
