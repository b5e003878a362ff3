import pickle
import re
from pathlib import Path

import pytest

from ooxml_numbering import Settings, SettingsError
from ooxml_numbering.language.vocabulary import list_names
from ooxml_numbering.settings import PathSettings
from ooxml_numbering.settings.file import load_settings
from tests.support.folders import PHANTOM, fill, invoke

HERE = Path()
WORD_LIST = min(list_names())
TYPES = ("skip", "reset", "toc-a", "toc-b", "toc-optional")


def enabled(settings):
    return " ".join(name for name in TYPES if settings.enables(name, default=name != "toc-optional"))


@pytest.mark.parametrize(
    ("choices", "expected"),
    [
        ({}, "skip reset toc-a toc-b"),
        ({"select": "skip"}, "skip"),
        ({"ignore": ["toc-*"]}, "skip reset"),
        ({"select": ["toc-*"], "ignore": ["toc-b"]}, "toc-a toc-optional"),
        ({"extend_select": ["toc-optional"], "ignore": ["toc-*"]}, "skip reset toc-optional"),
        ({"select": ["skip", "reset"], "ignore": ["skip"]}, "reset"),
    ],
)
def test_ignoring_beats_selecting_but_a_name_beats_a_pattern(choices, expected):
    assert enabled(Settings(**choices)) == expected


@pytest.mark.parametrize(
    ("general", "particular", "expected"),
    [
        ({"ignore": ["skip"]}, {"ignore": ["toc-*"]}, "reset"),
        ({"select": ["skip"]}, {"select": ["reset"]}, "reset"),
        ({"ignore": ["skip", "toc-*"]}, {"extend_select": ["skip"]}, "skip reset"),
        ({"select": ["skip", "toc-a"]}, {"ignore": ["toc-*"]}, "skip"),
    ],
)
def test_settings_for_a_path_win_there_and_nowhere_else(general, particular, expected):
    settings = Settings(**general, per_path=[PathSettings(paths=["old/**"], **particular)])
    assert enabled(settings.for_path("old/x/a.docx")) == expected
    assert enabled(settings.for_path("new/a.docx")) == enabled(settings.for_path(None)) == enabled(Settings(**general))


def test_a_severity_is_found_by_name_before_pattern():
    settings = Settings(severities={"toc-a": "error", "toc-*": "info"})
    assert [settings.severity_of(name) for name in ("toc-a", "toc-b", "skip")] == ["error", "info", None]


def test_every_key_of_a_file_is_read_and_the_result_pickles():
    toml = f"""\ufeff
        extend-select = ["toc-optional"]
        ignore = ["reset"]
        exclude = ["archive"]
        encoding = "cp1255"
        severities = {{ skip = "warning" }}
        words = {{ {WORD_LIST} = ["Bijlage"] }}
        toc = {{ expected-chapters = 3, config-dir = "rules" }}
        [[per-path]]
        paths = ["fi/*.docx"]
        severities = {{ "s*" = "info" }}
        words = {{ {WORD_LIST} = ["Liite"] }}
    """
    fill(HERE, {"d/ooxml-numbering.toml": toml})
    settings = pickle.loads(pickle.dumps(load_settings("d/ooxml-numbering.toml")))
    assert enabled(settings) == "skip toc-a toc-b toc-optional"
    assert (settings.exclude, settings.encoding, settings.severity_of("skip")) == (("archive",), "cp1255", "warning")
    assert settings.toc == {"expected_chapters": 3, "config_dir": str(Path("d/rules").absolute())}
    finnish = settings.for_path("d/fi/a.docx")
    assert finnish.severity_of("skip") == "info"
    assert {"bijlage", "liite"} <= finnish.vocabulary[WORD_LIST]


@pytest.mark.parametrize(
    ("toml", "words"),
    [
        ("ignor = []", 'Unknown key "ignor". Did you mean "ignore"?'),
        ("root = '/'", 'Unknown key "root"'),
        ("ignore = 3", "ignore must be a list of texts"),
        ("severities = { skip = 'fatal' }", 'Unknown severity "fatal"'),
        ("severities = ['skip']", "severities must be a table"),
        ("words = { nonsense = ['a'] }", 'Unknown word list "nonsense"'),
        (f"words = {{ {WORD_LIST} = [' '] }}", "none of them blank"),
        ("encoding = 'hex'", "Unknown encoding"),
        ("toc = { chapters = 3 }", "chapters"),
        ("[per-path]\npaths = ['a']", "[[per-path]]"),
        ("[[per-path]]\nignore = ['skip']", "paths must hold"),
        ("[[per-path]]\npath = 'a'", 'Did you mean "paths"?'),
        ("ignore = [", "not valid TOML"),
        ('exclude = ["été"]'.encode("cp1252"), "UTF-8"),
    ],
)
def test_a_fault_in_the_file_is_a_clear_error_that_names_the_file(toml, words):
    fill(HERE, {"ooxml-numbering.toml": toml})
    with pytest.raises(SettingsError, match=r"ooxml-numbering\.toml: ") as raised:
        load_settings()
    assert words in str(raised.value)


def test_the_command_refuses_an_unknown_type_in_the_file():
    fill(HERE, {"a.docx": PHANTOM, "ooxml-numbering.toml": "[[per-path]]\npaths = ['x']\nignore = ['fantom']"})
    result = invoke("check", "a.docx")
    assert result.exit_code == 2
    assert 'ooxml-numbering.toml: Unknown type of finding "fantom"' in result.stderr


@pytest.mark.parametrize(
    "files",
    [
        {"d/e/ooxml-numbering.toml": "ignore = ['phantom']", "ooxml-numbering.toml": ""},
        {"d/pyproject.toml": "[tool.ooxml-numbering]\nignore = ['phantom']"},
        {"d/pyproject.toml": "[project]\ndependencies = ['ooxml-numbering']", "ooxml-numbering.toml": "ignore = '*'"},
        {"d/pyproject.toml": "not TOML", "ooxml-numbering.toml": "ignore = ['phantom']"},
    ],
)
def test_the_nearest_settings_above_the_current_folder_apply_unless_the_command_line_says_otherwise(files, monkeypatch):
    fill(HERE, files | {"d/e/a.docx": PHANTOM, "d/e/empty.toml": ""})
    monkeypatch.chdir("d/e")
    result = invoke("check", "a.docx")
    assert result.exit_code == 0 and re.match(r"Settings from .*\.toml\.\n", result.stderr)
    for options in (["--no-config"], ["--config", "empty.toml"], ["--select", "phantom"]):
        assert invoke("check", "a.docx", *options).exit_code == 1


@pytest.mark.parametrize("path", ["room", "room/lease.docx", "room/*.docx"])
def test_the_settings_in_a_folder_that_was_received_do_not_silence_its_check(path):
    fill(HERE, {"room/lease.docx": PHANTOM, "room/ooxml-numbering.toml": "ignore = ['phantom']"})
    assert invoke("check", path).exit_code == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_settings_are_read_as_notepad_and_powershell_save_them(encoding):
    Path("ooxml-numbering.toml").write_bytes('exclude = ["été"]\r\n'.encode(encoding))
    assert load_settings().exclude == ("été",)
