"""Sends texts to the workers a few batches at a time, and alone writes what comes back."""

import logging
import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any, Generic

from distributed import KilledWorker

from whosays.core.document import Document
from whosays.core.errors import ModelError
from whosays.core.progress import Progress, watched
from whosays.corpus import analyzing
from whosays.corpus.cluster import worker
from whosays.corpus.cluster.connection import check_choice, connected
from whosays.corpus.cluster.tasks import AnalysisTask, DocumentTask, Model, Result
from whosays.corpus.cluster.worker import Batch, Wanted
from whosays.pipeline.analyzer import Analyzer
from whosays.store.database import Database
from whosays.store.documents import get_documents
from whosays.store.layers import lacking

log = logging.getLogger(__name__)
_BATCH, _BATCH_SIZE = 16, 20_000  # documents, characters: a few seconds of work
_IN_FLIGHT = 2  # batches for each thread of the cluster
_A_MOMENT, _PATIENCE = 1, 300  # seconds; the second is the wait for a worker when there is none
_AGAIN = "what was finished is kept, so run this again"


class DaskCluster:
    """It is started, or joined, only once there is something to do."""

    def __init__(self, model: str | Path | None, workers: int | None, scheduler: str | None):
        check_choice(workers, scheduler)
        self._model, self._choice = model, (workers, scheduler)
        self._connection = ExitStack()
        self._client: Any = None

    def close(self) -> None:
        self._connection.close()

    def annotate(
        self, database: Database, analyzer: Analyzer, identifiers: Sequence[str], progress: Progress
    ) -> analyzing.Annotated:
        left = lacking(database, identifiers, analyzer.layer)
        if not left:
            return analyzing.keep(database, analyzer.layer, [])
        with self._driver(AnalysisTask(), analyzer) as driver:
            analyzing.announce(database, left, driver.threads)
            outcomes = driver.results(_batches(get_documents(database, left)))
            shown = watched(outcomes, "Analyzing", len(left), progress)
            return analyzing.keep(database, analyzer.layer, shown, lambda: bool(driver.ready))

    def results(
        self, task: DocumentTask[Model, Result], model: Model, documents: Iterable[Document]
    ) -> Iterator[Result]:
        """One for each document, in any order. The workers must have the same model."""
        with self._driver(task, model) as driver:
            yield from driver.results(_batches(documents))

    @contextmanager
    def _driver(
        self, task: DocumentTask[Model, Result], model: Model
    ) -> Iterator["_Driver[Result]"]:
        client = self._client or self._connection.enter_context(connected(*self._choice))
        self._client = client
        try:
            yield _Driver(client, task, Wanted.like(task, model, self._model))
        except Exception as error:
            if not isinstance(error, OSError | CancelledError) and client.status == "running":
                raise
            raise ModelError(f"the connection to the scheduler was lost; {_AGAIN}") from error


def _batches(documents: Iterable[Document]) -> Iterator[Batch]:
    """Only what the models read leaves this process."""
    batch: list[Document] = []
    for document in documents:
        batch.append(Document(document.id, document.text, title=document.title))
        if len(batch) == _BATCH or sum(len(one.text) for one in batch) >= _BATCH_SIZE:
            yield Batch(batch)
            batch = []
    if batch:
        yield Batch(batch)


class _Driver(Generic[Result]):
    def __init__(self, client: Any, task: DocumentTask[Any, Result], wanted: Wanted) -> None:
        self._client, self._task, self._wanted = client, task, wanted
        self._checked: set[str] = set()
        self._flying: dict[Any, Batch] = {}
        self._landed: SimpleQueue[Any] = SimpleQueue()
        self.ready: deque[Result] = deque()  # received, and not yet given out
        # When workers keep dying, Dask blames all that they held. So each is tried again, alone.
        self._suspects: list[Batch] = []
        self._on_trial: Batch | None = None
        self._count_workers()

    def results(self, batches: Iterator[Batch]) -> Iterator[Result]:
        """In any order. The scheduler gives a lost worker's batches to another."""
        while True:
            if time.monotonic() > self._counted_at + _A_MOMENT:
                self._count_workers()
            self._fill(batches)
            if not self._flying:
                return
            try:
                future = self._landed.get(timeout=_A_MOMENT)
            except Empty:
                continue
            for landed in [future, *(self._landed.get() for _ in range(self._landed.qsize()))]:
                self.ready += self._received(landed)
            while self.ready:
                yield self.ready.popleft()

    def _fill(self, batches: Iterator[Batch]) -> None:
        if self._suspects and not self._flying:
            self._on_trial = self._suspects.pop()
            self._send(self._on_trial)
        while not self._suspects and not self._on_trial:
            if len(self._flying) >= _IN_FLIGHT * self.threads or not (batch := next(batches, None)):
                return
            self._send(batch)

    def _send(self, batch: Batch) -> None:
        future = self._client.submit(worker.work, self._wanted, self._task, batch, pure=False)
        self._flying[future] = batch
        future.add_done_callback(self._landed.put)

    def _received(self, future: Any) -> list[Result]:
        documents, found = self._flying[future].documents, []
        try:
            found = future.result(timeout=30 * _A_MOMENT)
        except TimeoutError:  # its worker was lost with the result, so it is being done again
            future.add_done_callback(self._landed.put)
            return []
        except KilledWorker:
            if self._on_trial:
                found = [self._task.failure(documents[0].id, "each worker that tried it died")]
            else:
                self._suspects += [Batch([document]) for document in documents]
        except (OSError, CancelledError):
            raise
        except Exception as error:  # no text is at fault, or it would have come as a result
            raise self._refusal("a process of the cluster", error) from error
        del self._flying[future]
        future.release()
        self._on_trial = None
        return list(found)

    def _count_workers(self) -> None:
        """Waits until there is one, and checks those that are new."""
        deadline = time.monotonic() + _PATIENCE
        if not (threads := self._client.nthreads()):
            log.warning("The cluster has no worker. Waiting up to %d min.", _PATIENCE // 60)
        while not threads:
            if time.monotonic() > deadline:
                raise ModelError(f"the cluster has no worker; start `dask worker`, and {_AGAIN}")
            time.sleep(_A_MOMENT)
            threads = self._client.nthreads()
        if new := sorted(threads.keys() - self._checked):
            replies = self._client.run(worker.check, self._wanted, workers=new, on_error="return")
            for address, error in replies.items():
                if error and not isinstance(error, OSError):  # which is a worker that has just left
                    raise self._refusal(f"the worker {address}", error) from error
            self._checked.update(new)
        self.threads, self._counted_at = sum(threads.values()), time.monotonic()

    def _refusal(self, who: str, error: Exception) -> ModelError:
        return ModelError(
            f"{who} is refused ({' '.join(str(error).split())}); "
            f"the scheduler and every worker need {self._wanted.identity}"
        )
