"""The server, in a process of its own, through the SDK's client."""

import asyncio
import os
import sys

import pytest

import ooxml_numbering as on
from tests.editor.contracts import contract, lines
from tests.support.word import docx, paragraph

mcp = pytest.importorskip("mcp")


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "deal").mkdir()
    (folder / "terms.docx").write_bytes(contract("typed references"))
    return folder


def session(folder, conversation):
    """Run ``conversation(call)``. A call gives the structured result or, for an error, its message."""

    async def talk():
        arguments = ["-m", "ooxml_numbering", "mcp", str(folder)]
        server = mcp.StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
        async with mcp.Client(server) as client:

            async def call(tool, **arguments):
                result = await client.call_tool(tool, arguments)
                return result.content[0].text if result.is_error else result.structured_content

            await conversation(call)

    asyncio.run(talk())


def test_an_agent_reads_edits_compares_and_repairs(folder):
    (folder / "long.docx").write_bytes(docx(*(paragraph(f"Rule {each} binds.", level=0) for each in range(70))))
    gap = [f"{number}.\tIt binds both of the parties." for number in (1, 2, 5, 6)]
    (folder / "gap.docx").write_bytes(docx(*map(paragraph, gap)))

    async def conversation(call):
        outline = await call("outline", path="terms.docx", depth=1)
        assert [each["words"] for each in outline["clauses"]] == ["Supply", "Payment", "Liability"]
        assert (await call("read_clause", path="terms.docx", clause="2.1"))["cited_by"] == ["2.2"]
        assert "nearest" in await call("read_clause", path="terms.docx", clause="2.9")
        assert (await call("references", path="terms.docx"))["references"][0]["target"] == "3.1"
        asked = {"path": "terms.docx", "version": outline["version"], "steps": [{"op": "delete", "clause": "2"}]}
        assert (await call("edit", **asked))["written"] is None and not (folder / "v2.docx").exists()
        result = await call("edit", **asked, output="v2.docx")
        assert [each["location"] for each in result["references_to_check"]] == ["3.2"]
        assert "2. Liability" in lines((folder / "v2.docx").read_bytes())
        changes = (await call("compare", old="terms.docx", new="v2.docx"))["changes"]
        assert {"old": "2", "new": None, "heading": "Payment", "status": "removed", "reworded": False} in changes
        first = await call("outline", path="long.docx")
        rest = await call("outline", path="long.docx", offset=first["next_offset"])
        assert len(first["clauses"] + rest["clauses"]) == first["totals"]["clauses"] == 70 and not rest["next_offset"]
        report = await call("check", path="gap.docx")
        choices = {report["findings"][0]["id"]: "not-used"}
        await call("fix", path="gap.docx", version=report["version"], choices=choices, output="filled.docx")
        assert lines((folder / "filled.docx").read_bytes())[2:4] == ["3. [Not used]", "4. [Not used]"]

    session(folder, conversation)


def test_it_reaches_only_its_folders_and_changes_no_input(folder):
    (secret := folder.parent / "secret.docx").write_bytes(contract("fields"))
    (folder / "other.docx").write_bytes(contract("fields"))
    on.annotate(contract("fields"), folder / "ours.docx")
    names = [str(secret), "../secret.docx"]
    if os.name != "nt":
        (folder / "link.docx").symlink_to(secret)
        (folder / "up").symlink_to(folder.parent)
        names += ["link.docx", "up/secret.docx", "up/new.docx"]
    files = {path: path.read_bytes() for path in folder.parent.rglob("*.docx")}

    async def conversation(call):
        version = (await call("check", path="terms.docx"))["version"]
        asked = {"path": "terms.docx", "version": version, "steps": [{"op": "delete", "clause": "2"}]}
        for name in names:
            assert "outside" in await call("outline", path=name)
            assert "outside" in await call("edit", **asked, output=name)
            assert "outside" in await call("edit", **asked | {"steps": [{"op": "insert", "file": name, "after": "1"}]})
        for taken in ("terms.docx", "other.docx"):
            assert isinstance(await call("edit", **asked, output=taken), str)
        ours = {"path": "ours.docx", "version": (await call("check", path="ours.docx"))["version"]}
        assert "is an input" in await call("edit", **asked | ours, output="ours.docx")
        assert "is an input" in await call(
            "fix", path="terms.docx", version=version, against="ours.docx", output="ours.docx"
        )
        assert "takes no dry_run" in await call("edit", **asked, output="v2.docx", dry_run=True)
        assert "has changed" in await call("edit", **asked | {"version": "0"}, output="v2.docx")

    session(folder, conversation)
    assert {path: path.read_bytes() for path in folder.parent.rglob("*.docx")} == files
