"""What runs on a worker. It gets texts and gives layers, and never sees the collection."""

from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path
from threading import Lock
from typing import Self

from whosays.core.errors import ModelError
from whosays.corpus.outcomes import Outcome, attempt, warm_up
from whosays.pipeline.analyzer import Analyzer

_loading = Lock()


@dataclass(frozen=True)
class Wanted:
    """The analysis that the driver would make itself."""

    model: str | None
    is_folder: bool
    identity: str

    @classmethod
    def like(cls, analyzer: Analyzer, model: str | Path | None) -> Self:
        name = None if model is None else str(model)
        return cls(name, name is not None and Path(name).is_dir(), _identity(analyzer))


@dataclass(frozen=True)
class Batch:
    """A class of its own, since Dask looks for tasks and keys inside lists and tuples."""

    texts: dict[str, str]


def check(wanted: Wanted) -> None:
    _analyzer(wanted)


def analyze(wanted: Wanted, batch: Batch) -> list[Outcome]:
    """It checks too, as a worker may join at any time."""
    try:
        with _loading:
            analyzer = _loaded(wanted)
        return [attempt(analyzer, *document) for document in batch.texts.items()]
    except Exception as error:
        reason = str(error) or type(error).__name__
    raise ModelError(reason)  # with no cause attached, which Dask may hang in pickling


def _identity(analyzer: Analyzer) -> str:
    return f"whosays {version('whosays')} with {analyzer.layer}"


def _analyzer(wanted: Wanted) -> Analyzer:
    # Or the folder's name would be looked for on the hub.
    if wanted.model and wanted.is_folder and not Path(wanted.model).is_dir():
        raise ModelError(f"it has no folder {wanted.model}")
    analyzer = Analyzer(wanted.model)
    if _identity(analyzer) != wanted.identity:
        raise ModelError(f"it has {_identity(analyzer)}")
    return analyzer


@cache
def _loaded(wanted: Wanted) -> Analyzer:
    analyzer = _analyzer(wanted)
    warm_up(analyzer)
    return analyzer
