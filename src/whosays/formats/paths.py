"""What a folder holds, and what may be written."""

import os
import re
from pathlib import Path

from whosays.core.errors import InputError

# Exports name their files by headline, and one may be "...And justice for all.docx".
_HIDDEN = re.compile(r"\._.*|\.[^.\s]\S*")


def visible_contents(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if not _HIDDEN.fullmatch(path.name))
    except OSError as error:
        raise InputError(f"{folder}: cannot be read ({error.strerror}); check the folder") from None


def is_read_only(path: Path) -> bool:
    """A file or folder that is marked so counts for an administrator too."""
    return not path.stat().st_mode & 0o222 or not os.access(path, os.W_OK)
