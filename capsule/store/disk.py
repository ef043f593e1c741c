"""Writes that are either flushed whole or undone."""

import contextlib
import os
from pathlib import Path

from capsule.flushing import flush_folder
from capsule.store.errors import ChangedOutside, NotSaved

PARTIAL_SUFFIX = ".partial"


def stamp(status: os.stat_result) -> str:
    """Tells whether a file has changed since the index saw it."""
    return f"{status.st_size}:{status.st_mtime_ns}"


def stamped_size(file_stamp: str) -> int:
    size = file_stamp.partition(":")[0]
    return int(size) if size.isdecimal() else 0


def make_folder(folder: Path) -> None:
    """Make a private folder, and any above it, so that a power cut cannot undo it."""
    missing = [path for path in (folder, *folder.absolute().parents) if not path.exists()]
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for made in missing:
        flush_folder(made.parent)


def give_to_folder_owner(path: Path) -> None:
    """For a file that root's command has made, in the folder of a server that is not root."""
    folder = path.parent.stat()
    if os.geteuid() == 0 and folder.st_uid:
        os.chown(path, folder.st_uid, folder.st_gid, follow_symlinks=False)


def write_whole(path: Path, data: bytes) -> str:
    """Create or replace a file in one step, and return its stamp."""
    try:
        before = path.read_bytes() if path.exists() else None
        new_stamp = _swap_in(path, data)
    except OSError as error:
        raise _not_saved(error) from error
    try:
        flush_folder(path.parent)
    except OSError as error:
        with contextlib.suppress(OSError):
            if before is None:
                path.unlink()
            else:
                _swap_in(path, before, flush=False)
        raise _not_saved(error) from error
    return new_stamp


def write_from(path: str, offset: int, data: bytes, known_size: int | None) -> str:
    """Make `data` the end of a file from `offset` on, and return its stamp.

    A file of any other size than `known_size` has been edited, and writing at `offset` would spoil it.
    """
    try:
        descriptor = os.open(path, os.O_WRONLY)
    except FileNotFoundError:
        raise ChangedOutside from None
    except OSError as error:
        raise _not_saved(error) from error
    try:
        size = os.fstat(descriptor).st_size
        if size < offset or known_size not in (None, size):
            raise ChangedOutside
        if size > offset:
            os.ftruncate(descriptor, offset)
        _write_all(descriptor, offset, data)
        os.fsync(descriptor)
        return stamp(os.fstat(descriptor))
    except OSError as error:
        with contextlib.suppress(OSError):
            os.ftruncate(descriptor, offset)
            os.fsync(descriptor)
        raise _not_saved(error) from error
    finally:
        os.close(descriptor)


def write_new(path: Path, data: bytes) -> None:
    """One of many new files in a folder, which the caller flushes after the last."""
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    try:
        _write_all(descriptor, 0, data)
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def read_start(path: str, most_bytes: int) -> tuple[bytes, os.stat_result]:
    """A file's bytes, up to a limit, and its status."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        status, data = os.fstat(descriptor), b""
        wanted = min(status.st_size, most_bytes)
        while len(data) < wanted and (more := os.read(descriptor, wanted - len(data))):
            data += more
        return data, status
    finally:
        os.close(descriptor)


def read_back(path: Path) -> bytes:
    """A file that a change starts from."""
    try:
        return path.read_bytes()
    except OSError as error:
        raise _not_saved(error) from error


def remove(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
        flush_folder(path.parent)
    except OSError as error:
        raise _not_saved(error) from error


def _swap_in(path: Path, data: bytes, flush: bool = True) -> str:
    partial = path.with_name(path.name + PARTIAL_SUFFIX)
    descriptor = os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
    try:
        _write_all(descriptor, 0, data)
        if flush:
            os.fsync(descriptor)
        partial.replace(path)
        return stamp(os.fstat(descriptor))
    except OSError:
        partial.unlink(missing_ok=True)
        raise
    finally:
        os.close(descriptor)


def _write_all(descriptor: int, offset: int, data: bytes) -> None:
    written = 0
    while written < len(data):
        written += os.pwrite(descriptor, data[written:], offset + written)


def _not_saved(error: OSError) -> NotSaved:
    return NotSaved(error.strerror or "the disk refused it")
