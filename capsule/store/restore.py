"""Checks a backup through and through, and only then makes a data folder of it."""

import gzip
import itertools
import os
import re
import shutil
import tarfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import IO, NamedTuple

from capsule.flushing import flush_folder
from capsule.store import disk
from capsule.store.backup import (
    MANIFEST,
    OPERATOR_CERTIFICATE,
    OPERATOR_CONFIG,
    OPERATOR_KEY,
    Checksum,
    Manifest,
)
from capsule.store.documents import ID_PATTERN, read_versioned
from capsule.store.errors import BackupError, Damaged, NewerFormat, NotSaved
from capsule.store.folder import COLLECTIONS, FOLDERS, DataFolder, Identity
from capsule.store.reconcile import Progress, quietly
from capsule.store.snapshot import MAX_FILE_BYTES, SINGLE_FILES
from capsule.store.uptime import UptimeFile

MAX_MANIFEST_BYTES = 256 * 1024 * 1024

_IDENTITY = "capsule.json"
_FIXED_NAMES = (MANIFEST, *SINGLE_FILES, OPERATOR_CONFIG, OPERATOR_CERTIFICATE, OPERATOR_KEY)
_IN_A_COLLECTION = re.compile(
    "|".join(f"{collection}/{ID_PATTERN}{re.escape(end)}" for collection, end in FOLDERS.items())
)


class Restored(NamedTuple):
    manifest: Manifest
    kept_aside: Path | None


def check_backup(source: Path) -> Manifest:
    with _opened(source) as file:
        return _checked(file, source)


def restore_backup(source: Path, data_dir: Path, force: bool, progress: Progress = quietly) -> Restored:
    """If it fails, the data folder is as it was."""
    old, new = DataFolder(data_dir.resolve()), DataFolder(data_dir.resolve())
    with _opened(source) as file, ExitStack() as locks:
        manifest = _checked(file, source)
        locks.callback(old.release)
        locks.callback(new.release)
        try:
            was = old.path.stat() if old.path.exists() else None
            with ExitStack() as undo:
                aside = _make_way(old, force, undo)
                new.take_over()
                undo.callback(_remove_restored, new.path, manifest)
                _unpack(file, source, manifest, new.path, progress)
                if was and os.geteuid() == 0:
                    _hand_over(new.path, was)
                undo.pop_all()
        except (OSError, NotSaved) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            raise BackupError(f"Nothing was restored: {data_dir} cannot be written: {reason}.") from None
    return Restored(manifest, aside)


def _opened(source: Path) -> IO[bytes]:
    if not source.is_file():
        raise BackupError(f"{source} is not a file." if source.exists() else f"There is no file {source}.")
    return source.open("rb")


def _checked(file: IO[bytes], source: Path) -> Manifest:
    found: dict[str, Checksum] = {}
    kept: dict[str, bytes] = {}
    for name, data in _members(file, source):
        if name in found:
            raise _unusable(source, f"it holds {name} twice")
        found[name] = Checksum.of(data)
        if name in (MANIFEST, _IDENTITY, "uptime.json"):
            kept[name] = data
    for name, model in ((MANIFEST, Manifest), (_IDENTITY, Identity), ("uptime.json", UptimeFile)):
        if name not in kept:
            raise _unusable(source, f"it has no {name}")
        try:
            read_versioned(model, kept[name])
        except Damaged as error:
            # The server starts without its past outages, so damage there need not stop a restore.
            if model is not UptimeFile or isinstance(error, NewerFormat):
                raise _unusable(source, f"{name}: {error}") from None
    manifest = read_versioned(Manifest, kept[MANIFEST])
    del found[MANIFEST]
    for name in sorted(found.keys() | manifest.files.keys()):
        if name not in found:
            raise _unusable(source, f"{name[:80]} is missing")
        if name not in manifest.files:
            raise _unusable(source, f"{name} is not in its manifest")
        if not (name in _FIXED_NAMES or _IN_A_COLLECTION.fullmatch(name)):
            raise _unusable(source, f"{name[:80]} has no place in a data folder")
        if found[name] != manifest.files[name]:
            raise _unusable(source, f"{name} does not match its checksum")
    return manifest


def _members(file: IO[bytes], source: Path) -> Iterator[tuple[str, bytes]]:
    file.seek(0)
    try:
        with gzip.open(file) as plain, tarfile.open(fileobj=plain, mode="r|") as archive:
            for member in archive:
                name = member.name.removeprefix("./")
                if member.isdir():
                    continue
                if not member.isreg() or member.issparse():
                    raise _unusable(source, f"{name[:80]} is not an ordinary file")
                if member.size > (MAX_MANIFEST_BYTES if name == MANIFEST else MAX_FILE_BYTES):
                    raise _unusable(source, f"{name[:80]} is too large")
                content = archive.extractfile(member)
                yield name, content.read() if content else b""
            # Gzip's own checksum comes last.
            while plain.read(1 << 16):
                pass
    except (tarfile.TarError, gzip.BadGzipFile, zlib.error, EOFError):
        raise _unusable(source, "it is cut short, damaged, or not a gzipped tar file") from None


def _make_way(old: DataFolder, force: bool, undo: ExitStack) -> Path | None:
    if old.has_been_owned:
        old.lock_as_owner()
    if not old.contents():
        old.release()
        return None
    if not force:
        raise BackupError(
            f"{old.path} is not empty, so nothing was restored. With --force it is kept under another name."
        )
    names = (old.path.with_name(f"{old.path.name}.before-restore-{n}") for n in itertools.count(1))
    aside = old.path.rename(next(name for name in names if not name.exists()))

    def put_back() -> None:
        shutil.rmtree(old.path, ignore_errors=True)
        aside.rename(old.path)

    undo.callback(put_back)
    flush_folder(aside.parent)
    return aside


def _unpack(file: IO[bytes], source: Path, manifest: Manifest, root: Path, progress: Progress) -> None:
    folders = {root / collection for collection in COLLECTIONS} | {
        (root / name).parent for name in manifest.files
    }
    for folder in folders:
        disk.make_folder(folder)
    members = ((name, data) for name, data in _members(file, source) if name != MANIFEST)
    identity = b""
    for _ in progress(list(manifest.files)):
        name, data = next(members, ("", b""))
        if manifest.files.get(name) != Checksum.of(data):
            raise _unusable(source, "it changed while it was being read")
        if name == _IDENTITY:
            identity = data
        else:
            disk.write_new(root / name, data)
    for folder in folders:
        flush_folder(folder)
    # Last, because no server starts on a folder without it: a restore cut short cannot pass for whole.
    disk.write_whole(root / _IDENTITY, identity)


def _remove_restored(root: Path, manifest: Manifest) -> None:
    for name in manifest.files:
        (root / name).unlink(missing_ok=True)
    for folder in {(root / name).parent for name in manifest.files} - {root}:
        shutil.rmtree(folder, ignore_errors=True)


def _hand_over(root: Path, was: os.stat_result) -> None:
    """Root restores on behalf of whoever had the folder, who could not otherwise read it."""
    for path in (root, *root.rglob("*")):
        os.chown(path, was.st_uid, was.st_gid, follow_symlinks=False)


def _unusable(source: Path, why: str) -> BackupError:
    return BackupError(f"{source} is not a usable backup: {why}. Nothing was changed.")
