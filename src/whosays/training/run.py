"""From corpora to a model folder."""

import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from whosays.core.errors import InputError
from whosays.training import frames, stance
from whosays.training.calibration import calibrate
from whosays.training.documents import train_documents
from whosays.training.export import export
from whosays.training.frame_data import GoldText


def train_model(
    kind: str,
    data: Path | None,
    labels: Path,
    output: Path,
    base: str | None,
    steps: int | None,
    own: Sequence[GoldText] = (),
) -> Path:
    """`own` are texts that the user annotated. The frame model can do with those alone."""
    if kind == "documents" and base:
        raise InputError("the document model reads the bundled frame encoder; leave out --base")
    folder, checkpoint = output / kind, output / f"{kind}.checkpoint"
    try:
        output.mkdir(parents=True, exist_ok=True)
        recipe = frames.RECIPE if kind == "frames" else stance.RECIPE
        recipe = replace(recipe, steps=steps or recipe.steps, base=base or recipe.base)
        settings = {"recipe": vars(recipe)}
        if kind == "frames" and (data or own):
            trained = frames.train_frames(data, labels, own, recipe, checkpoint)
            export(*trained, settings | {"eagerness": frames.EAGERNESS}, folder)
        elif data is None:
            raise InputError("name the folder of corpora with --data")
        elif kind == "documents":
            train_documents(data, labels, steps, checkpoint, folder)
            shutil.rmtree(checkpoint)
            return folder
        else:
            export(*stance.train_stance(data, labels, recipe, checkpoint), settings, folder)
            calibrate(output, data, labels)
    except OSError as error:
        raise InputError(
            f"{error.filename}: {error.strerror}; docs/training.md says what training needs"
        ) from error
    checkpoint.unlink(missing_ok=True)
    return folder
