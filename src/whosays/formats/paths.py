"""The contents of a folder."""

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
