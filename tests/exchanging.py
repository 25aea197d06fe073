"""What the tests of the exchange formats share."""

import whosays
from whosays.formats.annotated.corpora import corpus_at, is_companion


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def entries(path):
    """All that the readers of annotations find there. They must account for every file."""
    if (found := corpus_at(path)) is not None:
        return list(found)
    assert path.is_dir() or is_companion(path), f"{path} is not read"
    return [e for inner in sorted(path.iterdir()) for e in entries(inner)] if path.is_dir() else []


def layers_in(path):
    return {
        (e.document.id, name): list(layer)
        for e in entries(path)
        for name, layer in e.layers.items()
    }


def marks(entry, layer):
    return [(a.kind, a.span.of(entry.document.text), a.features) for a in entry.layers[layer]]


def collection_of(path, *sources):
    collection = whosays.Collection(path)
    collection.add(*sources)
    return collection
