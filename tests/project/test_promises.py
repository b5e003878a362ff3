"""What each release offered is still offered, and what it stored still opens. See docs/development.md."""

import inspect
import io
import json
import pkgutil
import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import click
import docx
import jsonschema
import pytest

import ooxml_numbering as on
from ooxml_numbering.cli import main
from ooxml_numbering.rules.registry import all_rules
from tests.support.folders import invoke

RELEASES = sorted((Path(__file__).parent / "released").iterdir())
SAMPLE = "several-faults-nda.docx"
PYTHON_NAME = re.compile(
    r"(?P<name>[\w.]+)(?:\((?P<parameter>\w+)(?: at (?P<position>\d+)| (?P<optional>optional))?\))?"
)


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def release(request, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(request.param, tmp_path / "release"))
    return request.param


def has_python_name(line):
    name, parameter, position, optional = PYTHON_NAME.fullmatch(line).groups()
    owner, _, last = name.rpartition(".")
    owner = pkgutil.resolve_name(owner)
    if parameter is None:
        return hasattr(owner, last) or last in getattr(owner, "__dataclass_fields__", ())
    parameters = inspect.signature(getattr(owner, last)).parameters
    if parameter not in parameters:
        return False
    found = parameters[parameter]
    in_place = position is None or (
        list(parameters).index(parameter) == int(position) and found.kind != found.KEYWORD_ONLY
    )
    return in_place and not (optional and found.default is found.empty)


def has_flag(command, flag):
    flag, _, choice = flag.partition("=")
    options = main.get_command(click.Context(main), command).params
    named = (option for option in options if flag in option.opts + option.secondary_opts)
    return any(not choice or choice in option.type.choices for option in named)


def has_members(value, names):
    if isinstance(value, list) and names:
        return any(has_members(each, names) for each in value)
    return not names or (isinstance(value, dict) and names[0] in value and has_members(value[names[0]], names[1:]))


def test_every_name_flag_json_member_and_rule_is_still_offered(release):
    printed = cache(lambda command: json.loads(invoke(command, SAMPLE, "--format", "json").stdout))
    rules = {rule.name for rule in all_rules()}

    def is_offered(line):
        match line.split(" "):
            case ["rule", name]:
                return name in rules
            case ["command", command, flag]:
                return has_flag(command, flag)
            case ["json", path]:
                command, *names = path.split(".")
                return has_members(printed(command), names)
        return has_python_name(line)

    assert [line for line in (release / "offered.txt").read_text().splitlines() if not is_offered(line)] == []


def test_its_settings_load_and_its_baseline_accepts_its_findings(release):
    assert invoke("check", SAMPLE, "--config", "settings.toml").exit_code == 1
    assert invoke("check", SAMPLE, "--baseline", "baseline.json").exit_code == 0


def test_its_json_report_meets_the_schema(release):
    schema = json.loads((Path(on.__file__).parent / "data/report.schema.json").read_text(encoding="utf-8"))
    assert jsonschema.Draft202012Validator(schema).is_valid(json.loads((release / "report.json").read_bytes()))


def test_its_comments_are_replaced_and_its_fragments_keep_their_names(release):
    report = on.annotate("annotated.docx", copy := io.BytesIO())
    assert len(docx.Document(copy).comments) == len(report.findings) > 0
    assert "staff.docx" in {finding.fragment for finding in on.check("composed.docx").findings}


@pytest.mark.parametrize("release", RELEASES[1:], indirect=True, ids=lambda path: path.name)
def test_its_sealed_copy_is_known_and_its_clause_lines_keep_their_members(release):
    assert invoke("fix", SAMPLE, "--output", "annotated.docx").exit_code == 0
    stored = map(json.loads, Path("clauses.jsonl").read_text(encoding="utf-8").splitlines())
    written = map(json.loads, invoke("outline", SAMPLE, "--format", "jsonl").stdout.splitlines())
    for old, new in zip(stored, written, strict=True):
        assert list(new.items())[: len(old)] == list(old.items())


def test_a_type_checker_knows_the_public_names_and_no_others(request, tmp_path):
    lines = [
        "import ooxml_numbering as on",
        "from ooxml_numbering.compose import Composer",
        *(f"on.{name}" for name in on.__all__),
        "on.chek('a.docx')",
        "Composer('a.docx').apend('b.docx')",
    ]
    (tmp_path / "program.py").write_text("\n".join(lines))
    command = [sys.executable, "-m", "mypy", tmp_path / "program.py"]
    result = subprocess.run(command, cwd=request.config.rootpath, capture_output=True, text=True)
    assert re.findall(r'has no attribute "(\w+)"', result.stdout) == ["chek", "apend"]
