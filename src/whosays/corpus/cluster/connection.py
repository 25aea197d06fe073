"""Starts a cluster on this machine, or joins the one that the user names."""

import logging
import os
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from tempfile import TemporaryDirectory
from typing import Any

import dask
import distributed
from distributed.utils import silence_logging_cmgr

from whosays.core.errors import InputError

_MOST_WORKERS = max(8, 2 * (os.cpu_count() or 1))
_LOOPBACK = "127.0.0.1"
_LOCAL_SETTINGS = {
    # Dask always opens ports for HTTP. With no routes they serve nothing.
    "distributed.scheduler.http.routes": [],
    "distributed.worker.http.routes": [],
    "distributed.worker.profile.enabled": False,
}


def check_choice(workers: int | None, scheduler: str | None) -> None:
    if workers is not None and scheduler is not None:
        raise InputError("--workers starts a cluster and --scheduler joins one; give only one")
    if workers is not None and not 0 < workers <= _MOST_WORKERS:
        raise InputError(
            f"give from 1 to {_MOST_WORKERS} workers; this machine has {os.cpu_count()} cores"
        )
    if scheduler is not None and not scheduler.strip():
        raise InputError("the scheduler's address is empty; give one like tcp://HOST:8786")


@contextmanager
def connected(workers: int | None, scheduler: str | None) -> Iterator[Any]:
    """A Dask client. Its own log is silenced, as whatever matters is said in one line."""
    with ExitStack() as stack:
        stack.enter_context(silence_logging_cmgr(logging.CRITICAL + 1))
        address = scheduler.strip() if scheduler else stack.enter_context(_local(workers))
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore", distributed.versions.VersionMismatchWarning)
                client = distributed.Client(address, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError, TypeError, RuntimeError, AssertionError) as error:
            raise InputError(
                f"no Dask scheduler answers at {scheduler!r} ({' '.join(str(error).split())}); "
                "give the address that `dask scheduler` printed"
            ) from error
        yield stack.enter_context(client)


@contextmanager
def _local(workers: int | None) -> Iterator[Any]:
    with (
        TemporaryDirectory(prefix="whosays-", ignore_cleanup_errors=True) as scratch,
        dask.config.set(_LOCAL_SETTINGS | {"temporary-directory": scratch}),
        distributed.LocalCluster(  # type: ignore[no-untyped-call]
            n_workers=workers,
            threads_per_worker=1,
            host=_LOOPBACK,
            # Other accounts can reach loopback too. Each end must show a key made for this run.
            protocol="tls",
            security=True,
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": f"{_LOOPBACK}:0", "dashboard": False},
            memory_limit=0,  # or a worker near its share would pause for good
            preload=["whosays.corpus.cluster.local_worker"],
            silence_logs=logging.CRITICAL + 1,
        ) as cluster,
    ):
        yield cluster
