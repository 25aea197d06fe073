"""Sends texts to the workers a few batches at a time, and alone writes what comes back."""

import logging
import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import CancelledError
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

from distributed import KilledWorker

from whosays.core.document import Document
from whosays.core.errors import ModelError
from whosays.core.progress import watched
from whosays.corpus import analyzing
from whosays.corpus.cluster import worker
from whosays.corpus.cluster.connection import check_choice, connected
from whosays.corpus.cluster.worker import Batch, Wanted
from whosays.corpus.corpus import Corpus
from whosays.corpus.outcomes import Outcome
from whosays.store.documents import get_documents
from whosays.store.layers import lacking

log = logging.getLogger(__name__)
_BATCH, _BATCH_SIZE = 16, 20_000  # documents, characters: a few seconds of work
_IN_FLIGHT = 2  # batches for each thread of the cluster
_A_MOMENT, _PATIENCE = 1, 300  # seconds; the second is the wait for a worker when there is none
_AGAIN = "what was finished is kept, so run this again"


def annotate(
    corpus: Corpus,
    identifiers: Sequence[str],
    model: str | Path | None,
    workers: int | None,
    scheduler: str | None,
) -> analyzing.Annotated:
    check_choice(workers, scheduler)
    database, layer = corpus.database, corpus.analyzer.layer
    left = lacking(database, identifiers, layer)
    if not left:
        return analyzing.keep(database, layer, [])
    with connected(workers, scheduler) as client:
        try:
            driver = _Driver(client, Wanted.like(corpus.analyzer, model))
            analyzing.announce(database, left, driver.threads)
            outcomes = driver.outcomes(_batches(get_documents(database, left)))
            shown = watched(outcomes, "Analyzing", len(left), corpus.progress)
            return analyzing.keep(database, layer, shown, lambda: bool(driver.ready))
        except Exception as error:
            if not isinstance(error, OSError | CancelledError) and client.status == "running":
                raise
            raise ModelError(f"the connection to the scheduler was lost; {_AGAIN}") from error


def _batches(documents: Iterable[Document]) -> Iterator[Batch]:
    texts: dict[str, str] = {}
    for document in documents:
        texts[document.id] = document.text
        if len(texts) == _BATCH or sum(map(len, texts.values())) >= _BATCH_SIZE:
            yield Batch(texts)
            texts = {}
    if texts:
        yield Batch(texts)


class _Driver:
    def __init__(self, client: Any, wanted: Wanted) -> None:
        self._client, self._wanted = client, wanted
        self._checked: set[str] = set()
        self._flying: dict[Any, Batch] = {}
        self._landed: SimpleQueue[Any] = SimpleQueue()
        self.ready: deque[Outcome] = deque()  # received, and not yet given out
        # When workers keep dying, Dask blames all that they held. So each is tried again, alone.
        self._suspects: list[Batch] = []
        self._on_trial: Batch | None = None
        self._count_workers()

    def outcomes(self, batches: Iterator[Batch]) -> Iterator[Outcome]:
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
        future = self._client.submit(worker.analyze, self._wanted, batch, pure=False)
        self._flying[future] = batch
        future.add_done_callback(self._landed.put)

    def _received(self, future: Any) -> list[Outcome]:
        texts, found = self._flying[future].texts, []
        try:
            found = future.result(timeout=30 * _A_MOMENT)
        except TimeoutError:  # its worker was lost with the result, so it is being done again
            future.add_done_callback(self._landed.put)
            return []
        except KilledWorker:
            if self._on_trial:
                found = [Outcome(next(iter(texts)), None, "each worker that tried it died")]
            else:
                self._suspects += [Batch({name: text}) for name, text in texts.items()]
        except (OSError, CancelledError):
            raise
        except Exception as error:  # no text is at fault, or it would have come as an outcome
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
