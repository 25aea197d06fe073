"""Everything under the paths that a user gave, with an account of what was odd or left out."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from whosays.core.document import Entry
from whosays.core.errors import InputError
from whosays.exchange.mpqa import flaws
from whosays.exchange.mpqa_database import is_database, read_database
from whosays.readers.paths import FORMATS, is_readable, read_file, visible_contents
from whosays.readers.records import WRITTEN_DATE


class Intake:
    def __init__(self, paths: Iterable[str | Path]) -> None:
        self._paths = [Path(path) for path in paths]
        self._walked: set[Path] = set()
        self.skipped: list[str] = []
        self.oddities: Counter[str] = Counter()

    def __iter__(self) -> Iterator[Entry]:
        for path in self._paths:
            seen_before, found = path.resolve() in self._walked, False
            for entry in self._read(path):
                found = True
                if WRITTEN_DATE in entry.document.metadata:
                    self.oddities[
                        f"unclear dates, kept in {WRITTEN_DATE} and counted as undated"
                    ] += 1
                for layer in entry.layers.values():
                    self.oddities += flaws(layer, entry.document.text)
                yield entry
            if not found and not seen_before:
                raise InputError(f"{path}: holds no documents; whosays takes {FORMATS}")

    def _read(self, path: Path) -> Iterator[Entry]:
        if not path.is_dir():
            yield from read_file(path)
        elif is_database(path):
            yield from read_database(path)
        elif path.resolve() not in self._walked:  # links can form a loop
            self._walked.add(path.resolve())
            for inner in visible_contents(path):
                if inner.is_dir() or (inner.is_file() and is_readable(inner)):
                    yield from self._read(inner)
                else:
                    self.skipped.append(str(inner))
