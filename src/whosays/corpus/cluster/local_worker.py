"""Dask runs this in each worker that `--workers` starts."""

import signal


def dask_setup(worker: object) -> None:
    """A terminal sends Ctrl-C to every process. It is for the driver, which stops the workers."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
