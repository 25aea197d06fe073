"""Names for files and layers. Ids are users' text, so none goes into a path unchecked."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from tempfile import gettempdir

from whosays.core.scheme import MANUAL

AUTOMATIC = "auto/"  # a layer that a program made elsewhere, in the scheme's terms
_PORTABLE = re.compile(r"(?!(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))\w[\w.-]*(?<!\.)", re.I)
_LONGEST = 150  # bytes


def file_names(wishes: Mapping[str, str]) -> dict[str, str]:
    """For each key, the path that it wishes for, or else a flat name with a hash of the key.

    No two are the same on any file system, and none is the folder of another.
    """
    keys = {key: _folded(wish) for key, wish in wishes.items() if _is_portable(wish)}
    taken = Counter(keys.values())
    taken.update(path[: m.start()] for path in keys.values() for m in re.finditer("/", path))
    return {
        key: wish if key in keys and taken[keys[key]] == 1 else _hashed(key, wish)
        for key, wish in wishes.items()
    }


def _is_portable(wish: str) -> bool:
    return len(wish.encode()) <= _LONGEST and all(map(_PORTABLE.fullmatch, wish.split("/")))


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKD", name.casefold())


def _hashed(key: str, wish: str) -> str:
    readable = "-".join(re.findall(r"\w+", wish))[:32]
    return f"{readable or 'x'}~{hashlib.sha256(key.encode()).hexdigest()[:16]}"


def exported_name(layer: str) -> str:
    """Whatever a program made comes back as automatic, and never in the model's own place."""
    return layer if layer.startswith((MANUAL, AUTOMATIC)) else AUTOMATIC + layer.replace("/", "-")


def imported_name(name: str) -> str:
    name = name.encode(errors="replace").decode()  # a folder's name may be any bytes
    return name if name.startswith((MANUAL, AUTOMATIC)) else MANUAL + name


def folder_name(folder: Path) -> str:
    """The top of an archive is unpacked under a random name, which no layer should take."""
    is_unpacked = folder.name.startswith("whosays-") and folder.parent.samefile(gettempdir())
    return "archive" if is_unpacked else folder.name


def short_name(layer: str) -> str:
    return layer.partition("/")[2]


def layer_files(layers: Iterable[str]) -> dict[str, str]:
    return file_names({layer: short_name(layer).replace("/", " ") for layer in layers})
