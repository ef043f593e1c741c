"""Writes a backup: a gzipped tar of the data folder, ending with a manifest. See docs/formats.md."""

import io
import os
import tarfile
import tempfile
from collections.abc import Iterator, Mapping
from hashlib import sha256
from pathlib import Path
from typing import IO

from capsule.flushing import flush_folder
from capsule.store.disk import PARTIAL_SUFFIX
from capsule.store.documents import Stored, Time, Versioned
from capsule.store.errors import BackupError
from capsule.store.reconcile import Progress, quietly
from capsule.store.snapshot import MAX_FILE_BYTES, Snapshot, with_snapshot
from capsule.store.uptime import UptimeFile

MANIFEST = "manifest.json"
# Files from outside the data folder.
OPERATOR_CONFIG = "operator/config.yaml"
OPERATOR_CERTIFICATE = "operator/cert.pem"
OPERATOR_KEY = "operator/key.pem"


class Checksum(Stored):
    size: int
    sha256: str

    @classmethod
    def of(cls, data: bytes) -> "Checksum":
        return cls(size=len(data), sha256=sha256(data).hexdigest())


class Manifest(Versioned):
    created: Time
    files: dict[str, Checksum]

    def count(self, collection: str) -> int:
        return sum(name.startswith(collection + "/") for name in self.files)


def write_backup(
    data_dir: Path,
    target: Path,
    now: float,
    outside: Mapping[str, Path] | None = None,
    progress: Progress = quietly,
) -> Manifest:
    """`target` appears whole or not at all. `outside` gives the operator's files by their names in it."""

    def write(snapshot: Snapshot) -> Manifest:
        # Private from the first byte: it holds keys, and the seeds of games in play.
        descriptor, partial = tempfile.mkstemp(PARTIAL_SUFFIX, ".backup-", target.parent)
        try:
            with os.fdopen(descriptor, "wb") as file:
                manifest = _write_archive(file, _files(snapshot, outside or {}, now, progress), now)
                file.flush()
                os.fsync(descriptor)
            Path(partial).replace(target)
        finally:
            Path(partial).unlink(missing_ok=True)
        flush_folder(target.parent)
        return manifest

    try:
        return with_snapshot(data_dir, write)
    except OSError as error:
        raise BackupError(f"The backup {target} cannot be written: {error.strerror}.") from None


def _files(
    snapshot: Snapshot, outside: Mapping[str, Path], now: float, progress: Progress
) -> Iterator[tuple[str, bytes]]:
    names = snapshot.names
    if "uptime.json" not in names:
        # It is what makes the time until a restore count as downtime.
        yield "uptime.json", UptimeFile(seen=now).model_dump_json().encode()
    for name in progress([*outside, *names]):
        try:
            data = outside[name].read_bytes() if name in outside else snapshot.read(name)
        except OSError as error:
            source = outside.get(name, name)
            raise BackupError(f"No backup was made: {source} cannot be read: {error.strerror}.") from None
        if len(data) > MAX_FILE_BYTES:
            raise BackupError(f"No backup was made: {name} is larger than {MAX_FILE_BYTES:,} bytes.")
        yield name, data


def _write_archive(file: IO[bytes], files: Iterator[tuple[str, bytes]], now: float) -> Manifest:
    with tarfile.open("", "w:gz", file, compresslevel=6, format=tarfile.USTAR_FORMAT) as archive:

        def add(name: str, data: bytes) -> Checksum:
            member = tarfile.TarInfo(name)
            member.size, member.mode, member.mtime = len(data), 0o600, int(now)
            archive.addfile(member, io.BytesIO(data))
            return Checksum.of(data)

        manifest = Manifest(created=now, files={name: add(name, data) for name, data in files})
        add(MANIFEST, manifest.model_dump_json(indent=1).encode() + b"\n")
    return manifest
