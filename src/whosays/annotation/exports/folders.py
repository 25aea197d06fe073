"""The files of the formats that take a folder, each with its path in it."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import PurePath

from whosays.annotation.exports.choice import LayerChoice
from whosays.core.document import Document
from whosays.formats.annotated.brat_folders import FIELDS, LAYER_FILE
from whosays.formats.annotated.brat_writing import BratWriter
from whosays.formats.annotated.files import exact, fields_of
from whosays.formats.annotated.gate_schemas import schema_files
from whosays.formats.annotated.gate_writing import format_gate
from whosays.formats.annotated.mpqa_database import database_files
from whosays.formats.annotated.names import file_names, layer_files

Files = Iterator[tuple[str, bytes]]


def mpqa_files(choice: LayerChoice, version: str | None) -> Files:
    names = file_names({document: document for document in choice.held})
    for document, layers in choice.marked(version):
        yield from database_files(names[document.id], document, layers, version)


def gate_files(choice: LayerChoice, version: str | None) -> Files:
    names = _flat_names(choice)
    for document, layers in choice.marked(version):
        yield f"{names[document.id]}.xml", format_gate(document, layers)
    yield from schema_files(version)


def brat_files(choice: LayerChoice, version: str | None) -> Files:
    """brat has one .ann for a text, so several layers get a folder each."""
    names, layers = _flat_names(choice), list(choice.outside_names().values())
    folders = {layer: f"{name}/" * (len(layers) > 1) for layer, name in layer_files(layers).items()}
    writers: dict[str, BratWriter] = defaultdict(BratWriter)
    for document, marked in choice.marked(version):
        for layer, annotations in marked.items():
            path = folders[layer] + names[document.id]
            yield f"{path}.txt", exact(document.text)
            yield f"{path}.ann", writers[layer].annotations(document.text, annotations).encode()
            yield path + FIELDS, f"{json.dumps(fields_of(document))}\n".encode()
    for layer, writer in writers.items():
        yield f"{folders[layer]}annotation.conf", writer.configuration().encode()
        yield folders[layer] + LAYER_FILE, f"{layer}\n".encode()


def _flat_names(choice: LayerChoice) -> dict[str, str]:
    return file_names({one.id: _known_as(one).replace("/", "_") for one in choice.documents()})


def _known_as(document: Document) -> str:
    """A document's id, or the file that it came from where the id is only a hash."""
    file = document.metadata.get("file")
    is_hash = re.fullmatch(r"[0-9a-f]{16}", document.id)
    return PurePath(file).stem if is_hash and isinstance(file, str) else document.id
