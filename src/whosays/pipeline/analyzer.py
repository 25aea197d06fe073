"""Text in, analysis out."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path

from whosays.core.analysis import WRITER, Analysis, Frame
from whosays.core.span import overlapping
from whosays.models.model_folder import ModelFolder
from whosays.pipeline.agents import Cluster, cluster_mentions
from whosays.pipeline.chains import Chains, Link
from whosays.pipeline.document_model import DocumentModel, Evidence
from whosays.pipeline.findings import Claim, Findings
from whosays.pipeline.frame_model import FrameModel
from whosays.pipeline.negation import with_negation
from whosays.pipeline.outline import Outline
from whosays.pipeline.quoted_titles import is_title_or_nickname
from whosays.pipeline.subjectivity import judged_sentences, with_own_subjectivity

# Part of a layer's name: raise it when a change to this package changes what is found.
RULES = 2


class Analyzer:
    def __init__(self, model: str | Path | None = None) -> None:
        self._folder = ModelFolder("frames", model)
        self._heads = ModelFolder("documents", model)

    @property
    def layer(self) -> str:
        """The name under which a collection keeps this analyzer's work."""
        return f"model/{self._folder.fingerprint}-{self._heads.fingerprint[:6]}-{RULES}"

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
        outline, findings = Outline.of(text), Findings()
        evidence = Evidence(self._document_model, outline)
        for encoding in self._model.encodings(outline):
            self._model.read(encoding, findings)
            if not self._second_encoder:
                evidence.add(encoding)
        for encoding in self._second_encoder.encodings(outline) if self._second_encoder else ():
            evidence.add(encoding)
        return evidence.labelled(self._framed(outline, findings, identifier))

    def _framed(self, outline: Outline, findings: Findings, identifier: str) -> Analysis:
        text = outline.text
        titles = [q for q in outline.quotations if is_title_or_nickname(text, q)]
        findings.claims = [c for c in findings.claims if not overlapping(titles, c.frame.span)]
        clusters = cluster_mentions(text, findings.mentions)
        chains = Chains(outline, findings, clusters)
        ids: dict[Cluster, str] = {}

        def named(link: Link) -> str:
            return link if isinstance(link, str) else ids.setdefault(link, f"a{len(ids) + 1}")

        def frame(claim: Claim) -> Frame:
            source = chains.source(claim)
            chain = (WRITER, *map(named, source.chain))
            [sentence, *_] = overlapping(outline.sentences, claim.frame.span)
            found = replace(claim.frame, source=chain, holder=source.holder)
            return with_negation(found, text, sentence)

        claims = sorted([*findings.utterances, *findings.claims], key=lambda c: c.frame.span.start)
        frames = [frame(claim) for claim in claims]
        for mention in findings.mentions:
            if mention.is_source:
                named(clusters[mention.span])
        return Analysis(
            identifier,
            text,
            tuple(judged_sentences(outline.sentences, findings)),
            tuple(cluster.agent(name) for cluster, name in ids.items()),
            tuple(with_own_subjectivity(frames)),
        )
