"""Text in, analysis out."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path

from whosays.core.analysis import Analysis
from whosays.models.model_folder import ModelFolder
from whosays.pipeline.document_model import DocumentModel, Evidence
from whosays.pipeline.findings import Findings
from whosays.pipeline.frame_model import FrameModel
from whosays.pipeline.framing import framed
from whosays.pipeline.outline import Outline
from whosays.pipeline.speaker_model import SpeakerModel

# Part of a layer's name: raise it when a change to this package changes what is found.
RULES = 3


class Analyzer:
    def __init__(self, model: str | Path | None = None) -> None:
        self._folder = ModelFolder("frames", model)
        self._heads = ModelFolder("documents", model)
        self._speakers = ModelFolder("speakers", model)

    @property
    def layer(self) -> str:
        """The name under which a collection keeps this analyzer's work."""
        small = self._heads.fingerprint[:6] + self._speakers.fingerprint[:4]
        return f"model/{self._folder.fingerprint}-{small}-{RULES}"

    @cached_property
    def _model(self) -> FrameModel:
        return FrameModel(self._folder)

    @cached_property
    def _document_model(self) -> DocumentModel:
        return DocumentModel.load(self._heads)

    @cached_property
    def _second_encoder(self) -> FrameModel | None:
        """The document model reads the bundled encoder's states, and no other's."""
        return None if self._folder.is_bundled else FrameModel(ModelFolder("frames"))

    def analyze(self, text: str, identifier: str) -> Analysis:
        outline, findings = Outline.of_prose(text), Findings()
        evidence = Evidence(self._document_model, outline)
        for encoding in self._model.encodings(outline):
            self._model.read(encoding, findings)
            if not self._second_encoder:
                evidence.add(encoding)
        for encoding in self._second_encoder.encodings(outline) if self._second_encoder else ():
            evidence.add(encoding)
        speakers = SpeakerModel(self._speakers.settings["weights"])
        return replace(
            evidence.labelled(framed(outline, findings, speakers, identifier)), text=text
        )
