"""Lays the user's corrections over what the models found."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from whosays.answers.answer import Answer, to_answer
from whosays.answers.corrections import Correction
from whosays.answers.segments import Segment
from whosays.core.analysis import WRITER
from whosays.core.span import places
from whosays.extract.lazy import Read
from whosays.sources.directory import Directory
from whosays.sources.voices import Voices


def corrected(
    passages: Sequence[Answer],
    corrections: Sequence[Correction],
    reads: Sequence[Read],
    directory: Directory,
) -> list[Answer]:
    """Corrections in documents that were not read are left aside."""
    by_id = {read.document.id: read for read in reads}
    by_document = defaultdict(list)
    for passage in passages:
        by_document[passage.document.id].append(passage)
    for correction in (c for c in corrections if c.document in by_id):
        own = by_document[correction.document]
        replaced = _meant(correction, own)
        made = _as_corrected(correction, replaced, by_id[correction.document], directory)
        own[:] = [*(passage for passage in own if passage not in replaced), made]
    return [passage for own in by_document.values() for passage in own]


def _meant(correction: Correction, passages: list[Answer]) -> list[Answer]:
    """One sentence may give two sources' answers, and another model may cut it elsewhere."""
    near = [p for p in passages if not p.correction and p.span.overlaps(correction.span)]
    return [p for p in near if any(map(p.source.is_called, correction.names))] or [
        p for p in near if correction.was and len(near) == 1 and p.span == correction.span
    ]


def _as_corrected(
    correction: Correction, replaced: list[Answer], read: Read, directory: Directory
) -> Answer:
    name, voices = read.document.id, Voices(read.analysis)
    found = max(replaced, key=lambda passage: passage.confidence, default=None)
    if found is None:
        sentences = places(voices.sentences, correction.span)
        segment = Segment(sentences, voices.main(sentences[0]), None, 1.0, False)
        found = replace(to_answer(read, voices, segment, directory, ()), found_as=None)
    if not found.source.is_called(correction.source):
        speaker = directory.typed(read.document, correction.source)
        chain = tuple(dict.fromkeys([directory.source(name, WRITER), speaker]))
        found = replace(found, chain=chain, attitudes=(), intensity=None)
    return replace(
        found,
        span=correction.span,
        answer=correction.answer,
        basis=voices.basis(len(found.chain), correction.span),
        correction=correction,
    )
