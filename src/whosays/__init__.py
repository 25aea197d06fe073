"""Ask a collection of news a question, and see who says yes and who says no."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from whosays.core.errors import CollectionError, ConflictError, InputError, ModelError, WhosaysError
from whosays.core.scope import Scope

if TYPE_CHECKING:
    from whosays.answers.second_reader.reader import SecondReader
    from whosays.collection import SAMPLE, Collection, analyze, analyze_documents, read
    from whosays.summaries.inline_xml import to_xml
    from whosays.summaries.summary import Tailoring

# Each library reads its switch as it loads. Dask's workers pass through here too.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")

__all__ = [
    "SAMPLE",
    "Collection",
    "CollectionError",
    "ConflictError",
    "InputError",
    "ModelError",
    "Scope",
    "SecondReader",
    "Tailoring",
    "WhosaysError",
    "analyze",
    "analyze_documents",
    "read",
    "to_xml",
]
_HOMES = {
    "SecondReader": "answers.second_reader.reader",
    "to_xml": "summaries.inline_xml",
    "Tailoring": "summaries.summary",
}


def __getattr__(name: str) -> Any:
    """Imports on first use, so that `whosays --help` does not wait for ONNX Runtime."""
    if name not in __all__:
        raise AttributeError(f"whosays has no {name}")
    return getattr(import_module(f"whosays.{_HOMES.get(name, 'collection')}"), name)
