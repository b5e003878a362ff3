"""The one writer of files."""

import itertools
import os
import stat

import pytest

import ooxml_numbering as on
from ooxml_numbering.write.output import replacing, write_output

POSIX = pytest.mark.skipif(os.name != "posix", reason="needs permissions as POSIX has them")


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def number_files(monkeypatch, numbers):
    """Make every file's number the next of these, as some network drives do."""
    real = os.stat

    def renumbered(*arguments, **options):
        kind, _, *rest = real(*arguments, **options)
        return os.stat_result((kind, next(numbers), *rest))

    monkeypatch.setattr(os, "stat", renumbered)


@pytest.fixture
def source(tmp_path):
    (tmp_path / "lease.docx").write_bytes(b"lease")
    return tmp_path / "lease.docx"


def test_files_that_all_have_the_number_zero_are_not_one_file(source, monkeypatch):
    (copy := source.with_name("copy.docx")).write_bytes(b"older")
    number_files(monkeypatch, itertools.repeat(0))
    write_output(b"newer", copy, inputs=[source], overwrite=True)
    assert copy.read_bytes().startswith(b"newer")


@pytest.mark.parametrize("numbers", [itertools.repeat(0), itertools.count(1)])
def test_an_input_is_known_by_its_path_too(source, monkeypatch, numbers):
    number_files(monkeypatch, numbers)
    with source.open("rb") as stream:
        for given in (source, stream):
            with pytest.raises(on.WriteError, match="never changed"):
                write_output(b"copy", os.path.join(source.parent, ".", source.name), inputs=[given])
    assert source.read_bytes() == b"lease"


@POSIX
def test_the_copy_of_a_private_file_is_private(source):
    source.chmod(0o400)
    write_output(b"copy", copy := source.with_name("copy.docx"), inputs=[source])
    assert mode(copy) == 0o600


@POSIX
def test_a_private_file_is_private_while_it_is_being_replaced(source):
    source.chmod(0o600)
    with replacing(source):
        assert [mode(path) for path in source.parent.iterdir()] == [0o600, 0o600]


def test_a_block_that_fails_leaves_the_file_as_it_was(source):
    with pytest.raises(KeyboardInterrupt), replacing(source) as stream:
        stream.write(b"half")
        raise KeyboardInterrupt
    assert [path.read_bytes() for path in source.parent.iterdir()] == [b"lease"]
