"""The contents of a folder."""

from pathlib import Path

from whosays.core.errors import InputError


def visible_contents(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError as error:
        raise InputError(f"{folder}: cannot be read ({error.strerror}); check the folder") from None
