"""Write a result whole or not at all, and never over an input or somebody's work."""

from __future__ import annotations

import errno
import os
import stat
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, TypeAlias

from ooxml_numbering.errors import WriteError
from ooxml_numbering.read.load import WORD_SUFFIXES
from ooxml_numbering.settings.path_patterns import folded_name
from ooxml_numbering.write.seal import is_intact, sealed

Destination: TypeAlias = str | os.PathLike[str] | IO[bytes]

_SMALLEST_ZIP = 22  # a Word file with fewer bytes counts as empty, since it can hold no document
_CURES = {
    (errno.ENOSPC, errno.EDQUOT, errno.EFBIG): "Free some space, or choose another disk.",
    (errno.EACCES, errno.EPERM, errno.EROFS): "Choose a place that you may write to, or close the file in Word.",
    (errno.ENOENT,): "Create its folder first.",
    (errno.EISDIR,): "Name a file, not a folder.",
}


def write_output(
    data: bytes, destination: Destination, *, inputs: Iterable[object] = (), overwrite: bool = False
) -> None:
    """Write a Word file or a PDF to a path, atomically and sealed, or to a binary file. Raises ``WriteError``.

    ``inputs`` are the sources that the data was made from: the destination may be none of them, and a new file is as
    private as they are. Without ``overwrite``, a file is replaced only if it is empty or an untouched copy of ours.
    """
    refuse_inputs(destination, inputs := list(inputs))
    with write_errors(destination, ValueError):
        if isinstance(destination, str | os.PathLike):
            earlier = b"" if overwrite else content_of(destination)
            is_stub = len(earlier) < _SMALLEST_ZIP and os.fspath(destination).lower().endswith(WORD_SUFFIXES)
            if earlier not in (b"", data) and not is_stub and not is_intact(earlier):
                raise occupied_error(destination)
            with replacing(destination, inputs=inputs) as stream:
                stream.write(sealed(data))
        elif hasattr(destination, "write"):
            while data:  # an unbuffered file may take only some of it
                data = data[destination.write(data) or len(data) :]
            if hasattr(destination, "flush"):
                destination.flush()
        else:
            raise TypeError(f"The destination must be a path or a binary file, not {type(destination).__name__}.")


@contextmanager
def replacing(path: str | os.PathLike[str], *, inputs: Iterable[object] = ()) -> Iterator[IO[bytes]]:
    """A stream whose bytes take the file's place when the block ends. If the block fails, the file stays as it was."""
    with write_errors(path):
        if os.path.exists(path) and not os.path.isfile(path):
            with open(path, "wb") as device:  # a pipe or a device must not be replaced by a file
                yield device
            return
        real = Path(os.path.realpath(path))  # a link stays a link
        earlier = real.stat() if real.exists() else None
        if earlier and not os.access(real, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        temporary = real.with_name(f".ooxml-numbering-{os.urandom(8).hex()}.tmp")  # tempfile's ignore the umask
        mode = 0o600 if earlier else _mode_of_copy(inputs)
        try:
            with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
                if earlier:
                    _inherit(temporary, earlier)
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            temporary.replace(real)
        finally:
            with suppress(OSError):
                temporary.unlink()


@contextmanager
def write_errors(destination: Destination, also: type[Exception] = OSError) -> Iterator[None]:
    """Turn the system's refusal into a ``WriteError`` that names the file and the cure."""
    try:
        yield
    except (WriteError, BrokenPipeError):
        raise
    except (OSError, also) as error:
        cure = next((cure for codes, cure in _CURES.items() if getattr(error, "errno", None) in codes), "")
        raise _error(destination, f"{getattr(error, 'strerror', None) or error}. {cure}".rstrip()) from None


def content_of(path: str | os.PathLike[str]) -> bytes:
    """What writing to a path would destroy: nothing, unless it is a regular file."""
    return Path(path).read_bytes() if os.path.isfile(path) else b""


def refuse_inputs(destination: Destination, inputs: Iterable[object]) -> None:
    """Raise ``WriteError`` if the destination is one of the inputs, under whatever name or link."""
    known_as = identities(destination)
    if any(source is destination or (known_as and known_as & identities(source)) for source in inputs):
        raise _error(destination, "it is an input, which is never changed. Name another file.")


def identities(file: Any) -> set[Hashable]:
    """What an existing file is known by. Two paths or open files that share any of these are one file."""
    file = getattr(file, "template_file", file)  # docxtpl
    try:
        path = os.path.realpath(name) if (name := _name(file)) else ""
        status = os.fstat(file.fileno()) if not getattr(file, "closed", True) else os.stat(path)
    except (AttributeError, OSError, ValueError):
        return set()
    # Some network drives give every file the number 0, and others a new number each time.
    found: set[Hashable] = {(status.st_dev, status.st_ino)} if status.st_ino else set()
    found |= {path, (folded_name(path), status.st_size, status.st_mtime)} if path else set()
    return found if stat.S_ISREG(status.st_mode) else set()


def occupied_error(destination: Destination) -> WriteError:
    return _error(
        destination,
        "a file of that name exists, and it is not an untouched copy from an earlier run. Name another file, or "
        "replace it with --force (in Python, overwrite=True).",
    )


def _error(destination: Destination, reason: str) -> WriteError:
    return WriteError(f"Cannot write {_name(destination) or 'the destination'}: {reason}")


def _name(file: object) -> str:
    name = file if isinstance(file, str | os.PathLike) else getattr(file, "name", None)
    return os.fspath(name) if isinstance(name, str | os.PathLike) else ""


def _mode_of_copy(inputs: Iterable[object]) -> int:
    """Whoever may not read an input may not use its copy."""
    mode = 0o666
    for source in inputs:
        with suppress(OSError, ValueError):
            allowed = os.stat(_name(getattr(source, "template_file", source))).st_mode
            mode &= ~((0 if allowed & stat.S_IRGRP else stat.S_IRWXG) | (0 if allowed & stat.S_IROTH else stat.S_IRWXO))
    return mode


def _inherit(path: Path, earlier: os.stat_result) -> None:
    """Give a new file the owner, group and permissions of the one that it replaces, as far as this user may."""
    for owner, group in ((-1, earlier.st_gid), (earlier.st_uid, -1)) if hasattr(os, "chown") else ():
        with suppress(OSError):
            os.chown(path, owner, group)
    with suppress(OSError):  # a drive that has no permissions
        path.chmod(stat.S_IMODE(earlier.st_mode))
