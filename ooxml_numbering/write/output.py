"""Write a result whole or not at all, and never over an input."""

from __future__ import annotations

import errno
import os
import secrets
import stat
from collections.abc import Iterable
from contextlib import suppress
from typing import IO, Any, TypeAlias

from ooxml_numbering.errors import WriteError

Destination: TypeAlias = str | os.PathLike[str] | IO[bytes]
FileIdentity: TypeAlias = tuple[int, int]

_NO_PERMISSION = "Choose a place that you may write to, and close the file if it is open in Word."
_CURES = {
    errno.ENOSPC: "Free some space, or choose another disk.",
    errno.EDQUOT: "Free some space, or choose another disk.",
    errno.EACCES: _NO_PERMISSION,
    errno.EPERM: _NO_PERMISSION,
    errno.EROFS: _NO_PERMISSION,
    errno.ENOENT: "Create its folder first.",
    errno.EISDIR: "Name a file, not a folder.",
}


def write_output(data: bytes, destination: Destination, *, inputs: Iterable[object] = ()) -> None:
    """Write to a path, atomically, or to a binary file. Raises ``WriteError`` on failure.

    ``inputs`` are the sources (of any kind) that the data was made from; the destination may be none of them.
    """
    refuse_inputs(destination, inputs)
    try:
        if isinstance(destination, str | os.PathLike):
            _write_path(data, os.fspath(destination))
        else:
            _write_stream(data, destination)
    except (OSError, ValueError) as error:
        raise write_error(destination, error) from None


def refuse_inputs(destination: Destination, inputs: Iterable[object]) -> None:
    """Raise ``WriteError`` if the destination is one of the inputs, under whatever name or link."""
    identity = file_identity(destination)
    for source in inputs:
        source = getattr(source, "template_file", source)  # docxtpl
        if source is destination or (identity is not None and identity == file_identity(source)):
            raise overwrite_error(destination)


def file_identity(file: Any) -> FileIdentity | None:
    """What all names of one existing file share. ``file`` is a path or an open file; anything else has none."""
    try:
        if isinstance(file, str | os.PathLike):
            status = os.stat(os.path.realpath(file))
        elif getattr(file, "closed", False):
            status = os.stat(file.name)
        else:
            status = os.fstat(file.fileno())
    except (AttributeError, OSError, TypeError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def overwrite_error(destination: Destination) -> WriteError:
    return WriteError(f"Cannot write {_name(destination)}: it is an input, which is never changed. Name another file.")


def write_error(destination: Destination, error: Exception) -> WriteError:
    reason = getattr(error, "strerror", None) or error
    cure = _CURES.get(getattr(error, "errno", None) or 0, "")
    return WriteError(f"Cannot write {_name(destination)}: {reason}. {cure}".rstrip())


def _name(destination: Destination) -> str:
    name = os.fspath(destination) if isinstance(destination, str | os.PathLike) else getattr(destination, "name", None)
    return name if isinstance(name, str) else "the destination"


def _write_stream(data: bytes, stream: IO[bytes]) -> None:
    if not hasattr(stream, "write"):
        raise TypeError(f"The destination must be a path or a binary file, not {type(stream).__name__}.")
    while data:
        written = stream.write(data)  # an unbuffered file may take only some of it
        data = data[written:] if written else b""
    if hasattr(stream, "flush"):
        stream.flush()


def _write_path(data: bytes, path: str) -> None:
    if os.path.exists(path) and not os.path.isfile(path):
        with open(path, "wb") as device:  # a pipe or a device must not be replaced by a file
            device.write(data)
        return
    path = os.path.realpath(path)  # a link stays a link
    mode = stat.S_IMODE(os.stat(path).st_mode) if os.path.exists(path) else None
    if mode is not None and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    # Not tempfile, whose files ignore the umask.
    temporary = os.path.join(os.path.dirname(path), f".ooxml-numbering-{secrets.token_hex(8)}.tmp")
    try:
        with open(temporary, "xb") as stream:
            if mode is not None:
                os.chmod(temporary, mode)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(temporary, path)
    except BaseException:
        with suppress(OSError):
            os.unlink(temporary)
        raise
