"""Write a result whole or not at all, and never over an input or somebody's work."""

from __future__ import annotations

import errno
import os
import signal
import stat
import threading
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, TypeAlias

from ooxml_numbering.errors import WriteError
from ooxml_numbering.settings.path_patterns import folded_name

Destination: TypeAlias = str | os.PathLike[str] | IO[bytes]

_OPEN_TO_ALL = 0o666
_NO_PERMISSION = "Choose a place that you may write to, and close the file if it is open in Word."
_CURES = {
    errno.ENOSPC: "Free some space, or choose another disk.",
    errno.EDQUOT: "Free some space, or choose another disk.",
    errno.EFBIG: "Raise the limit on the size of a file, or choose another disk.",
    errno.EACCES: _NO_PERMISSION,
    errno.EPERM: _NO_PERMISSION,
    errno.EROFS: _NO_PERMISSION,
    errno.ENOENT: "Create its folder first.",
    errno.EISDIR: "Name a file, not a folder.",
}


def write_output(
    data: bytes, destination: Destination, *, inputs: Iterable[object] = (), overwrite: bool = False
) -> None:
    """Write a Word file or a PDF to a path, atomically and sealed, or to a binary file. Raises ``WriteError``.

    ``inputs`` are the sources (of any kind) that the data was made from. The destination may be none of them, and a
    new file is as private as they are. Without ``overwrite``, a file is replaced only if it is empty or an untouched
    copy of ours.
    """
    from ooxml_numbering.write.seal import is_intact, sealed  # a check that writes nothing needs no hashing

    inputs = list(inputs)
    refuse_inputs(destination, inputs)
    try:
        if isinstance(destination, str | os.PathLike):
            earlier = b"" if overwrite else content_of(destination)
            if earlier not in (b"", data) and not is_intact(earlier):
                raise occupied_error(destination)
            with replacing(destination, inputs=inputs) as stream:
                stream.write(sealed(data))
        else:
            _write_stream(data, destination)
    except WriteError:
        raise
    except (OSError, ValueError) as error:
        raise write_error(destination, error) from None


@contextmanager
def replacing(path: str | os.PathLike[str], *, inputs: Iterable[object] = ()) -> Iterator[IO[bytes]]:
    """A stream whose bytes take the file's place when the block ends. If the block fails, the file stays as it was."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            with open(path, "wb") as device:  # a pipe or a device must not be replaced by a file
                yield device
            return
        real = os.path.realpath(path)  # a link stays a link
        earlier = os.stat(real) if os.path.exists(real) else None
        if earlier is not None and not os.access(real, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        # Not tempfile, whose files ignore the umask.
        temporary = os.path.join(os.path.dirname(real), f".ooxml-numbering-{os.urandom(8).hex()}.tmp")
        mode = 0o600 if earlier else _mode_of_copy(inputs)
        with _removed_afterwards(temporary):
            with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
                if earlier is not None:
                    _inherit(temporary, earlier)
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            os.replace(temporary, real)
    except (WriteError, BrokenPipeError):
        raise
    except OSError as error:
        raise write_error(path, error) from None


@contextmanager
def folder_for(path: str | None) -> Iterator[None]:
    """Make the folders that a file needs, and take them away again if it is not written."""
    made = [folder for folder in Path(path or "").parents if not os.path.exists(folder)]
    try:
        for folder in reversed(made):
            try:
                folder.mkdir(exist_ok=True)
            except OSError as error:
                raise write_error(path or "", error) from None
        yield
    except BaseException:
        for folder in made:
            with suppress(OSError):
                folder.rmdir()
        raise


def content_of(path: str | os.PathLike[str]) -> bytes:
    """What writing to a path would destroy: nothing, unless it is a regular file."""
    try:
        return Path(path).read_bytes() if os.path.isfile(path) else b""
    except OSError as error:
        raise write_error(path, error) from None


def refuse_inputs(destination: Destination, inputs: Iterable[object]) -> None:
    """Raise ``WriteError`` if the destination is one of the inputs, under whatever name or link."""
    known_as = identities(destination)
    for source in inputs:
        source = getattr(source, "template_file", source)  # docxtpl
        if source is destination or (known_as and known_as & identities(source)):
            raise overwrite_error(destination)


def identities(file: Any) -> set[Hashable]:
    """What an existing file is known by. Two paths or open files that share any of these are one file."""
    name = file if isinstance(file, str | os.PathLike) else getattr(file, "name", None)
    try:
        path = os.path.realpath(name) if isinstance(name, str | os.PathLike) else None
        is_open = path is None or (name is not file and not getattr(file, "closed", False))
        status = os.fstat(file.fileno()) if is_open else os.stat(path or "")
    except (AttributeError, OSError, TypeError, ValueError):
        return set()
    if not stat.S_ISREG(status.st_mode):
        return set()
    # Some network drives give every file the number 0, and others a new number each time.
    found: set[Hashable] = {(status.st_dev, status.st_ino)} if status.st_ino else set()
    if path is not None:
        found |= {path, (folded_name(path), status.st_size, status.st_mtime)}
    return found


def overwrite_error(destination: Destination) -> WriteError:
    return WriteError(f"Cannot write {_name(destination)}: it is an input, which is never changed. Name another file.")


def occupied_error(destination: Destination) -> WriteError:
    return WriteError(
        f"Cannot write {_name(destination)}: a file of that name exists, and it is not an untouched copy from an "
        "earlier run. Name another file, or replace it with --force (in Python, overwrite=True)."
    )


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


def _mode_of_copy(inputs: Iterable[object]) -> int:
    """Whoever may not read an input may not use its copy."""
    mode = _OPEN_TO_ALL
    for source in inputs:
        source = getattr(source, "template_file", source)  # docxtpl
        name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", "")
        with suppress(OSError, TypeError, ValueError):
            allowed = os.stat(name).st_mode
            mode &= ~((0 if allowed & stat.S_IRGRP else stat.S_IRWXG) | (0 if allowed & stat.S_IROTH else stat.S_IRWXO))
    return mode


def _inherit(path: str, earlier: os.stat_result) -> None:
    """Give a new file the owner, group and permissions of the one that it replaces, as far as this user may."""
    if hasattr(os, "chown"):
        for owner, group in ((-1, earlier.st_gid), (earlier.st_uid, -1)):
            with suppress(OSError):
                os.chown(path, owner, group)
    with suppress(OSError):  # a drive that has no permissions
        os.chmod(path, stat.S_IMODE(earlier.st_mode))


@contextmanager
def _removed_afterwards(path: str) -> Iterator[None]:
    """SIGTERM would end the process without unwinding, so it is caught for the while, unless the host handles it."""

    def remove() -> None:
        with suppress(OSError):
            os.unlink(path)

    def remove_and_end(number: int, _: object) -> None:
        remove()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    catches = (
        threading.current_thread() is threading.main_thread() and signal.getsignal(signal.SIGTERM) == signal.SIG_DFL
    )
    if catches:
        signal.signal(signal.SIGTERM, remove_and_end)
    try:
        yield
    finally:
        remove()
        if catches:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
