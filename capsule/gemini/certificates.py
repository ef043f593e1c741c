"""The server's certificate: making one that lasts, and checking the operator's own."""

import hashlib
import os
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path
from shlex import quote

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.types import PrivateKeyTypes
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    load_pem_private_key,
)

from capsule.flushing import flush_folder
from capsule.gemini.conversions import way_to_pem
from capsule.gemini.der import der_in, load_certificate
from capsule.gemini.url import canonical_host

# Clients pin the certificate, so expiry would bring nothing but a warning to every visitor.
_LIFETIME = timedelta(days=100 * 365)
_CLOCK_SKEW = timedelta(days=2)
_MAX_COMMON_NAME = 64
# Tools that renew a certificate mostly do so 30 days ahead.
_NOTICE = timedelta(days=28)
_MAX_FILE_BYTES = 1024 * 1024


class CertificateError(Exception):
    """The server's certificate or key cannot be used. The message is for the operator."""


@dataclass(frozen=True, slots=True)
class CertificateDescription:
    fingerprint: str  # SHA-256 of the whole certificate, in hex
    file: Path
    starts: datetime
    expires: datetime
    names: tuple[str, ...]
    uncovered: tuple[str, ...]  # the capsule's names that it is not for

    @property
    def warnings(self) -> tuple[str, ...]:
        """What visitors' clients object to today, or soon will."""
        now, faults = datetime.now(UTC), []
        if self.expires < now:
            faults.append(f"expired on {self.expires:%Y-%m-%d}.")
        elif self.expires < now + _NOTICE:
            faults.append(f"expires soon, on {self.expires:%Y-%m-%d}.")
        if self.starts > now:
            faults.append(f"is not valid until {self.starts:%Y-%m-%d}.")
        if self.uncovered:
            covered = ", ".join(self.names) or "no name"
            faults.append(f"does not cover {', '.join(self.uncovered)}: it is for {covered}.")
        return tuple(f"The certificate {self.file} {fault}" for fault in faults)


def ensure_certificate(folder: Path, hostnames: Sequence[str]) -> tuple[Path, Path]:
    """Give the paths of the certificate and key in a folder, making whichever may safely be made."""
    certfile, keyfile = folder / "cert.pem", folder / "key.pem"
    try:
        if certfile.exists():
            if not keyfile.exists():
                raise CertificateError(
                    f"The key {keyfile} is missing. Restore it from a backup, or delete {certfile} to get "
                    "a new certificate, which returning visitors' clients will warn about."
                )
            return certfile, keyfile
        names = [_general_name(name) for name in hostnames]
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        flush_folder(folder.parent)
        # The key goes first, so a crash can leave only a key, which the next start then uses.
        if not keyfile.exists():
            new_key = ec.generate_private_key(ec.SECP256R1())
            _write(keyfile, new_key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()), 0o600)
        key = key_to_certify(keyfile, certfile)
        _write(certfile, _self_signed(key, names).public_bytes(Encoding.PEM), 0o644)
    except OSError as error:
        raise CertificateError(f"Cannot keep a certificate in {folder}: {error.strerror}.") from error
    return certfile, keyfile


def key_to_certify(keyfile: Path, certfile: Path) -> ec.EllipticCurvePrivateKey:
    """A key that has no certificate, if it is of the kind that the capsule makes."""
    key = _read_key(keyfile)
    if not isinstance(key, ec.EllipticCurvePrivateKey):
        raise CertificateError(f"The certificate {certfile} for the key {keyfile} is missing.")
    return key


def describe_certificate(certfile: Path, keyfile: Path, *hostnames: str) -> CertificateDescription:
    """Check that a pair can be served, and say what visitors' clients will object to."""
    key, pem = _read_key(keyfile), _read(certfile, "certificate")
    try:
        certificate = load_certificate(der := der_in(pem))
        is_pair = certificate.public_key() == key.public_key()
        names = _names_in(certificate)
    except (ValueError, UnsupportedAlgorithm, x509.InvalidVersion, x509.DuplicateExtension) as error:
        way_on = way_to_pem(certfile, pem, "certificate")
        raise CertificateError(f"{certfile} is not a certificate in PEM format. {way_on}") from error
    if not is_pair:
        raise CertificateError(f"The key {keyfile} does not belong to the certificate {certfile}.")
    return CertificateDescription(
        hashlib.sha256(der).hexdigest(),
        certfile,
        certificate.not_valid_before_utc,
        certificate.not_valid_after_utc,
        tuple(names),
        tuple(name for name in hostnames if not _covers(names, canonical_host(name))),
    )


def _covers(names: list[str], host: str) -> bool:
    return host in names or "*." + host.partition(".")[2] in names


def _general_name(hostname: str) -> x509.GeneralName:
    try:
        host = canonical_host(hostname)
    except ValueError as error:
        raise CertificateError(f"Cannot make a certificate for {hostname!r}: not a host name.") from error
    try:
        return x509.IPAddress(ip_address(host))
    except ValueError:
        return x509.DNSName(host)


def _self_signed(key: ec.EllipticCurvePrivateKey, names: list[x509.GeneralName]) -> x509.Certificate:
    common_name = str(names[0].value)[:_MAX_COMMON_NAME]
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, common_name)])
    now = datetime.now(UTC)
    return (
        x509.CertificateBuilder()
        .subject_name(subject)
        .issuer_name(subject)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(now - _CLOCK_SKEW)
        .not_valid_after(now + _LIFETIME)
        .add_extension(x509.SubjectAlternativeName(dict.fromkeys(names)), critical=False)
        .sign(key, hashes.SHA256())
    )


def _names_in(certificate: x509.Certificate) -> list[str]:
    try:
        alternatives = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    except x509.ExtensionNotFound:
        common_names = certificate.subject.get_attributes_for_oid(x509.NameOID.COMMON_NAME)
        return [str(name.value).lower() for name in common_names]
    return [
        str(name.value).lower() for name in alternatives if isinstance(name, x509.DNSName | x509.IPAddress)
    ]


def _read_key(keyfile: Path) -> PrivateKeyTypes:
    pem = _read(keyfile, "key")
    try:
        return load_pem_private_key(pem, password=None)
    except TypeError as error:
        raise CertificateError(
            f"The key {keyfile} is encrypted, and the server cannot ask for a passphrase. "
            f"Make a plain copy with: openssl pkey -in {quote(str(keyfile))} -out plain.key"
        ) from error
    except (ValueError, UnsupportedAlgorithm) as error:
        way_on = way_to_pem(keyfile, pem, "key")
        raise CertificateError(f"{keyfile} is not a private key in PEM format. {way_on}") from error


def _read(path: Path, what: str) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(_MAX_FILE_BYTES)
    except OSError as error:
        raise CertificateError(f"Cannot read the {what} {path}: {error.strerror}.") from error


def _write(path: Path, content: bytes, mode: int) -> None:
    partial = path.with_suffix(".partial")
    # One left by a crash would keep its old mode.
    partial.unlink(missing_ok=True)
    with os.fdopen(os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)
    flush_folder(path.parent)
