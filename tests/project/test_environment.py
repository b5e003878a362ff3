"""The set-up behind scripts/run.py and scripts/test.py. Processes are only recorded here; .ci/run starts real ones."""

import runpy
import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import SimpleNamespace

import pytest

SCRIPTS = Path(__file__).resolve().parents[2] / "scripts"


@pytest.fixture
def environment(tmp_path, monkeypatch):
    """The module, for a checkout in ``tmp_path``. ``started`` lists what it ran, and ``statuses`` sets the results."""
    spec = spec_from_file_location("environment", SCRIPTS / "environment.py")
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    (tmp_path / "pyproject.toml").write_text("first")

    def call(command, **options):
        module.started.append(command[2])
        module.last_command = command
        if command[2] == "venv":
            python = module.program(Path(command[-1]), "python")
            python.parent.mkdir(parents=True, exist_ok=True)
            python.touch()
        return module.statuses.get(command[2], 0)

    module.ROOT, module.subprocess, module.started, module.statuses = tmp_path, SimpleNamespace(call=call), [], {}
    monkeypatch.setitem(sys.modules, "environment", module)
    monkeypatch.syspath_prepend(SCRIPTS)
    return module


def test_the_environment_is_made_once_and_again_when_pyproject_changes(environment, tmp_path):
    environment.prepare(".venv-run")
    environment.prepare(".venv-run")
    assert environment.started == ["venv", "pip"]
    (tmp_path / "pyproject.toml").write_text("second")
    environment.prepare(".venv-run")
    assert environment.started == ["venv", "pip", "venv", "pip"]


@pytest.mark.parametrize(("step", "advice"), [("venv", "python3-venv"), ("pip", "The install failed")])
def test_a_failed_step_is_explained_and_tried_again_next_time(environment, capsys, step, advice):
    environment.statuses[step] = 1
    with pytest.raises(SystemExit) as stop:
        environment.prepare(".venv-run")
    printed = capsys.readouterr()
    assert (stop.value.code, printed.out) == (2, "")
    assert advice in printed.err
    environment.statuses, environment.started = {}, []
    environment.prepare(".venv-run")
    assert environment.started == ["venv", "pip"]


@pytest.mark.parametrize("script", ["run.py", "test.py"])
def test_an_old_python_is_named_before_anything_is_made(environment, monkeypatch, capsys, script):
    with monkeypatch.context() as patch, pytest.raises(SystemExit) as stop:
        patch.setattr(sys, "version_info", (3, 9, 2))
        runpy.run_path(str(SCRIPTS / script), run_name="__main__")
    assert "needs Python 3.11 or newer" in capsys.readouterr().err
    assert (stop.value.code, environment.started) == (2, [])


def test_windows_keeps_its_programs_in_scripts(environment):
    environment.os = SimpleNamespace(name="nt")
    assert environment.program(Path("env"), "python") == Path("env", "Scripts", "python.exe")


@pytest.mark.parametrize(
    ("script", "folder", "module"), [("run.py", ".venv-run", "ooxml_numbering"), ("test.py", ".venv-test", "pytest")]
)
def test_a_script_passes_on_its_arguments_and_the_exit_status(
    environment, monkeypatch, tmp_path, script, folder, module
):
    monkeypatch.setattr(sys, "argv", [script, "check", "my lease.docx"])
    environment.statuses[module] = 1
    with pytest.raises(SystemExit) as stop:
        runpy.run_path(str(SCRIPTS / script), run_name="__main__")
    python = str(environment.program(tmp_path / folder, "python"))
    assert (stop.value.code, environment.last_command) == (1, [python, "-m", module, "check", "my lease.docx"])
