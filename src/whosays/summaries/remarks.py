"""Single expressions of opinion, each with its source and target resolved."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from whosays.core.analysis import AnalyzedDocument, Frame
from whosays.core.document import Document
from whosays.core.mention import BODY, PERSON, UNNAMED
from whosays.core.pair import TargetPair
from whosays.core.span import Span
from whosays.corpus.corpus import Corpus
from whosays.lexicon.places import COUNTRIES
from whosays.models.attitude_model import AttitudeModel
from whosays.pipeline.appraisals import Appraisal, appraisal_of, may_be_aimed, opinion_frames
from whosays.pipeline.speakers import Speakers
from whosays.pipeline.targets import Topics
from whosays.sources.index import SourceIndex
from whosays.sources.resolution import Source
from whosays.summaries.attitudes import leanings_in, verdict, with_progress
from whosays.summaries.corrections import POLARITY_OF, corrections_in, remark_key, ruling


@dataclass(frozen=True)
class Target:
    id: str
    name: str
    is_named: bool  # a person, place, body or titled thing, and not a common phrase

    @classmethod
    def of_words(cls, stem: str, words: str) -> "Target":
        return cls(stem, words, words != words.lower())

    @classmethod
    def of_source(cls, source: Source) -> "Target | None":
        country = COUNTRIES.get(source.country or "")
        name = country.name if country and source.name == country.government else source.name
        return (
            None if source.kind == UNNAMED else cls(source.id, name, source.kind in (PERSON, BODY))
        )


@dataclass(frozen=True)
class Remark:
    document: Document
    frame: Frame
    sentence: Span
    chain: tuple[Source, ...]
    polarity: str
    target: Target | None
    target_span: Span | None
    pair: TargetPair | None  # what was judged, if it has a target

    def to_dict(self) -> dict[str, Any]:
        document, span = self.document, self.frame.span
        return {
            "document": document.id,
            **span._asdict(),
            "text": span.of(document.text),
            "sentence": self.sentence.of(document.text),
            "date": document.date,
            "polarity": self.polarity,
            "intensity": self.frame.intensity,
            "target_span": self.target_span and list(self.target_span),
            "key": self.pair and remark_key(document.id, self.pair.code),
        }


@dataclass(frozen=True)
class Study:
    """Analyzed documents, with who speaks in them and what they say."""

    reads: Sequence[AnalyzedDocument]
    speakers: dict[str, Speakers]
    source_index: SourceIndex
    remarks: list[Remark]


def study(
    corpus: Corpus | None,
    model: AttitudeModel,
    reads: Sequence[AnalyzedDocument],
    layer: str | None = None,
) -> Study:
    """A text that is in no collection has no corpus. The layer is by default the model's."""
    topics = {read.document.id: Topics(read.analysis) for read in reads}
    speakers = {read.document.id: Speakers(read.analysis) for read in reads}
    others = {name: own.entities for name, own in topics.items()}
    index = corpus.source_index(reads, others, layer) if corpus else SourceIndex(reads, (), others)
    is_manual = layer is not None and not layer.startswith("model/")
    remarks = []
    for document, analysis in with_progress(corpus, reads):
        own = speakers[document.id]
        appraisals = [
            appraisal_of(frame, analysis, own, topics[document.id])
            for frame in opinion_frames(analysis, own)
        ]
        # An annotator's word on a target that they marked stands.
        signs = {} if is_manual else _signs(corpus, model, document, appraisals)
        for one in appraisals:
            remarks += _remarks(document, one, index, signs)
    return Study(reads, speakers, index, remarks)


def _signs(
    corpus: Corpus | None, model: AttitudeModel, document: Document, appraisals: list[Appraisal]
) -> dict[tuple[Frame, TargetPair], int]:
    """The model's word on each target, or the user's."""
    aimed = [
        (one, one.pair(target))
        for one in appraisals
        if may_be_aimed(one.frame)
        for target in one.targets
    ]
    database = corpus.database if corpus else None
    leanings = leanings_in(database, model, document, {pair.code for _, pair in aimed})
    made = corrections_in(database, [document.id]) if database else []
    signs = {}
    for one, pair in aimed:
        sign = verdict(leanings[pair.code])
        correction = ruling(made, document.id, pair)
        signs[one.frame, pair] = correction.sign if correction else sign
    return signs


def _remarks(
    document: Document,
    one: Appraisal,
    index: SourceIndex,
    signs: dict[tuple[Frame, TargetPair], int],
) -> list[Remark]:
    """One for each target that is borne out, or else one with no target."""
    chain = index.chain(document.id, one.frame.source)
    unaimed = Remark(document, one.frame, one.sentence, chain, one.polarity, None, None, None)
    found = {}
    for reference in one.targets:
        target = (
            Target.of_source(index.source(document.id, reference.agent))
            if reference.agent
            else Target.of_words(reference.stem, reference.words or "")
        )
        sign = signs.get((one.frame, pair := one.pair(reference)))
        if target and target.id != chain[-1].id and sign != 0:
            found[target] = replace(
                unaimed,
                polarity=POLARITY_OF[sign] if sign else one.polarity,
                target=target,
                target_span=reference.span,
                pair=pair,
            )
    return list(found.values()) or [unaimed]
