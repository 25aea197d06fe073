"""Finds a model's folder: on disk, in the Hugging Face cache, and only then on the hub."""

import logging
import re
from pathlib import Path

from whosays.core.errors import ModelError

log = logging.getLogger(__name__)
DEFAULT_RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
# A change on the hub must not change an answer.
_PINNED = {DEFAULT_RERANKER: "233902d25c440f23af6f7d6e94d2946bac0bee0a"}
_NAME = re.compile(r"(?P<scheme>hf://)?(?P<repository>\w[\w.-]*/\w[\w.-]*)(?:@(?P<revision>\S+))?")
_PATIENCE = 15  # seconds to wait for the hub's first reply


def locate(name: str | Path, patterns: list[str]) -> Path:
    """The folder that holds the model's files, of which `patterns` says which are needed.

    A mistyped folder can look just like a name on the hub, so the hub is asked only for a name
    that starts with hf://, or for one of our own defaults.
    """
    if Path(name).is_dir():
        return Path(name)
    parts = _NAME.fullmatch(name) if isinstance(name, str) else None
    if parts is None:
        raise ModelError(f"there is no folder {name}; give a model's folder, or hf://OWNER/NAME")
    repository = parts["repository"]
    revision = parts["revision"] or _PINNED.get(repository)
    if folder := _cached(repository, revision, patterns):
        return folder
    if not parts["scheme"] and repository not in _PINNED:
        raise ModelError(
            f"there is no folder {name}; to download it from the Hugging Face hub, give hf://{name}"
        )
    return _downloaded(repository, revision, patterns)


def _cached(repository: str, revision: str | None, patterns: list[str]) -> Path | None:
    from huggingface_hub import snapshot_download

    try:
        found = snapshot_download(
            repository, revision=revision, allow_patterns=patterns, local_files_only=True
        )
    except (OSError, ValueError):
        return None
    # Another program may have cached other files of the same model.
    is_whole = all(Path(found, file).is_file() for file in patterns if "*" not in file)
    return Path(found) if is_whole else None


def _downloaded(repository: str, revision: str | None, patterns: list[str]) -> Path:
    from huggingface_hub import model_info, snapshot_download

    try:
        # The download's own first request would wait for ever on a hub that hangs.
        model_info(repository, revision=revision, timeout=_PATIENCE)
        log.info("Downloading %s from the Hugging Face hub, once.", repository)
        return Path(snapshot_download(repository, revision=revision, allow_patterns=patterns))
    except Exception as error:  # the hub's client, its transport and a login page share no base
        raise ModelError(
            f"{repository} could not be downloaded from the Hugging Face hub "
            f"({type(error).__name__}); check the name and the connection, or give its folder"
        ) from error
