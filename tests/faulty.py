"""The `whosays` command, or a Dask worker's preload, with faults that files in $FAULTS switch on.

| file | effect on a text that holds that word |
| --- | --- |
| `throw` | The analyzer throws. |
| `crash` | The process dies. |
| `stall` | The first process to reach it writes its id to `stalled`, and waits to be killed. |

With `hold`, the second transaction does its work, and waits for that file to go before it commits.
Each loading of the model adds a line to `loads`.
"""

import os
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from whosays.pipeline.analyzer import Analyzer
from whosays.pipeline.frame_model import FrameModel
from whosays.store.database import Database

FAULTS = Path(os.environ["FAULTS"])
analyze, load, transaction = Analyzer.analyze, FrameModel.__init__, Database.transaction
transactions = count(1)


def stall(switch):
    (FAULTS / "pid").write_text(str(os.getpid()))
    (FAULTS / "pid").rename(FAULTS / "stalled")
    while (FAULTS / switch).exists():
        time.sleep(0.05)


def faulty_analyze(self, text, identifier):
    on = {word for word in ("throw", "crash", "stall") if word in text and (FAULTS / word).exists()}
    if "throw" in on:
        raise ZeroDivisionError("on purpose")
    if "crash" in on:
        os._exit(1)
    if "stall" in on and not (FAULTS / "stalled").exists():
        stall("stall")
    return analyze(self, text, identifier)


def counted_load(self, *arguments):
    with (FAULTS / "loads").open("a") as file:
        print(os.getpid(), file=file)
    load(self, *arguments)


@contextmanager
def held_transaction(self):
    with transaction(self):
        yield
        if next(transactions) == 2 and (FAULTS / "hold").exists():
            stall("hold")


def dask_setup(worker=None):
    Analyzer.analyze, FrameModel.__init__ = faulty_analyze, counted_load
    Database.transaction = held_transaction


if __name__ in ("__main__", "__mp_main__"):  # the second is a worker of --workers
    dask_setup()
if __name__ == "__main__":
    from whosays.cli.main import main

    main()
