"""Users' own generators: loads them, runs them, and says where one went wrong."""

import math
import runpy
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from numbers import Integral, Real
from pathlib import Path
from typing import Any

from whosays.core.errors import InputError, WhosaysError
from whosays.core.span import Span
from whosays.experiments.learning.pages import ParsedPage
from whosays.formats.annotated.arff import Value

Generator = Callable[[ParsedPage], Iterable[Any]]


def loaded(reference: str, built_in: Iterable[str]) -> Generator:
    """The function that `FILE.py:FUNCTION` names. The file may import those beside it."""
    file, _, name = reference.rpartition(":")
    if not file or not name.isidentifier():
        raise InputError(
            f"there is no generator {reference!r}; use one of {', '.join(built_in)}, "
            "or your own as FILE.py:FUNCTION"
        )
    if not Path(file).is_file():
        raise InputError(f"there is no file {file}; check the path")
    if (folder := str(Path(file).resolve().parent)) not in sys.path:
        sys.path.append(folder)
    with _blamed(f"{file} did not load", file):
        found = runpy.run_path(file)
    if not callable(found.get(name)):
        raise InputError(f"{file} has no function {name!r}; check the name")
    function: Generator = found[name]
    return function


def name_of(generator: Generator) -> str:
    return str(getattr(generator, "__name__", type(generator).__name__)).strip("<>")


def yielded(generator: Generator, page: ParsedPage) -> list[Any]:
    file = getattr(getattr(generator, "__code__", None), "co_filename", "")
    with _blamed(f"{name_of(generator)} failed on the document {page.document.id!r}", file):
        return list(generator(page))


@contextmanager
def _blamed(what: str, file: str) -> Iterator[None]:
    try:
        yield
    except WhosaysError:
        raise
    except Exception as error:
        steps = [s for s in traceback.extract_tb(error.__traceback__) if s.filename == file]
        place = f" at {file}, line {steps[-1].lineno}" if steps else ""
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        raise InputError(f"{what}{place} ({cause}); mend it, and run this again") from error


@contextmanager
def checking(generator: Generator, page: ParsedPage, form: str) -> Iterator[None]:
    """Around the reading of what a generator gave."""
    try:
        yield
    except (TypeError, ValueError) as error:
        raise InputError(
            f"{name_of(generator)}, on the document {page.document.id!r}: {error}; yield {form}"
        ) from error


def checked_span(item: Any, lengths: Sequence[int], text: str) -> Span:
    """The offsets at the head of what was yielded."""
    if not isinstance(item, tuple | list) or len(item) not in lengths:
        raise ValueError(f"it gave {item!r:.80}")
    start, end, *_ = item
    if not (isinstance(start, Integral) and isinstance(end, Integral)):
        raise ValueError(f"{start!r:.40} and {end!r:.40} are not offsets")
    if not 0 <= int(start) <= int(end) <= len(text):
        raise ValueError(f"{start} to {end} is not within its {len(text)} characters")
    return Span(int(start), int(end))


def checked_features(features: Any) -> dict[str, Value]:
    """Strings and numbers. A truth value becomes "true" or "false", and None is left out."""
    if not isinstance(features, Mapping):
        raise ValueError(f"the features {features!r:.80} are not a dictionary")
    return {
        str(name): checked_value(value) for name, value in features.items() if value is not None
    }


def checked_value(value: Any) -> Value:
    value = value.item() if hasattr(value, "item") else value  # NumPy's scalars
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str | int):
        return value
    if isinstance(value, Real) and math.isfinite(value):
        return float(value)
    raise ValueError(f"{value!r:.80} is neither a string nor a finite number")
