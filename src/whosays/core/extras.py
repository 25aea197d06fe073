"""The parts of whosays that need more than the core install."""

from collections.abc import Iterator
from contextlib import contextmanager

from whosays.core.errors import ModelError


@contextmanager
def needing(extra: str) -> Iterator[None]:
    """Wraps imports, so that a missing package gets the command that installs it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModelError(
            f"this needs {error.name}, from the extra {extra!r}; "
            f"in the whosays folder, run: pip install '.[{extra}]'"
        ) from error
