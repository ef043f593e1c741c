"""A file that is made, renamed or removed survives a power cut only once its folder is flushed too."""

import os
from pathlib import Path


def flush_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
