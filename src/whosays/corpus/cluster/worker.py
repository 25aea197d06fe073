"""What runs on a worker. It gets texts and gives results, and never sees the collection."""

from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path
from threading import Lock
from typing import Any, Self

from whosays.core.document import Document
from whosays.core.errors import ModelError
from whosays.corpus.cluster.tasks import DocumentTask, Model, Result

_loading = Lock()


@dataclass(frozen=True)
class Wanted:
    """The model that the driver would use itself for a kind of task."""

    kind: type[DocumentTask[Any, Any]]
    model: str | None
    is_folder: bool
    identity: str

    @classmethod
    def like(cls, task: DocumentTask[Model, Any], own: Model, model: str | Path | None) -> Self:
        name, kind = None if model is None else str(model), type(task)
        return cls(kind, name, name is not None and Path(name).is_dir(), _identity(kind, own))


@dataclass(frozen=True)
class Batch:
    """A class of its own, since Dask looks for tasks and keys inside lists and tuples."""

    documents: list[Document]


def check(wanted: Wanted) -> None:
    _opened(wanted)


def work(wanted: Wanted, task: DocumentTask[Any, Result], batch: Batch) -> list[Result]:
    """It checks too, as a worker may join at any time."""
    try:
        with _loading:
            model = _loaded(wanted)
        return [task.attempt(model, document) for document in batch.documents]
    except Exception as error:
        reason = str(error) or type(error).__name__
    raise ModelError(reason)  # with no cause attached, which Dask may hang in pickling


def _identity(kind: type[DocumentTask[Model, Any]], model: Model) -> str:
    return f"whosays {version('whosays')} with {kind.fingerprint(model)}"


def _opened(wanted: Wanted) -> Any:
    # Or the folder's name would be looked for on the hub.
    if wanted.model and wanted.is_folder and not Path(wanted.model).is_dir():
        raise ModelError(f"it has no folder {wanted.model}")
    model = wanted.kind.open_model(wanted.model)
    if (identity := _identity(wanted.kind, model)) != wanted.identity:
        raise ModelError(f"it has {identity}")
    return model


@cache
def _loaded(wanted: Wanted) -> Any:
    model = _opened(wanted)
    wanted.kind.warm_up(model)
    return model
