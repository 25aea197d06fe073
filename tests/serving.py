"""Runs the real app, with its secret in a folder of the test's own."""

import os
import resource
import subprocess
import sys
from contextlib import contextmanager

FOUR_GIGABYTES = 4_000_000_000
MANY_CORES = {"MALLOC_ARENA_MAX": "1024"}  # what glibc allows on 128


def limit_addresses():
    """As `ulimit -v` does on a university's cluster."""
    resource.setrlimit(resource.RLIMIT_AS, (FOUR_GIGABYTES, FOUR_GIGABYTES))


@contextmanager
def served(home, *arguments, env=None):
    """The address that the command prints."""
    own = {"XDG_CONFIG_HOME": str(home), **MANY_CORES, **(env or {})}
    with subprocess.Popen(
        [sys.executable, "-m", "whosays", *map(str, arguments), "--port", "0"],
        env=os.environ | own,
        preexec_fn=limit_addresses,
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()
