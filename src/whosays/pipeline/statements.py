"""Divides a document into statements, each with one speaker."""

import re
from collections.abc import Iterator
from itertools import pairwise

from whosays.core.analysis import WRITER
from whosays.core.span import Span
from whosays.core.statement import Statement
from whosays.pipeline.speakers import Speakers, Voice

_NEW_CLAUSE = re.compile(r"[;,][\"”’']?(?=\s+(?:and|but|while|whereas|although|though)\s)|;")


def statements_in(speakers: Speakers) -> list[Statement]:
    """In order and apart. Every sentence is covered, the writer's own too."""
    return [
        Statement(span, chain, speakers.basis(len(chain), span))
        for index in range(len(speakers.sentences))
        for span, chain in _parts(speakers, index)
        if span.end > span.start
    ]


def _parts(speakers: Speakers, index: int) -> Iterator[tuple[Span, tuple[str, ...]]]:
    """ "Ruiz praised it, but Roe objected" is two statements."""
    sentence = speakers.sentences[index]
    voices = speakers.speakers(index)
    voices = sorted(voices, key=_reach) if len(voices) > 1 else []
    breaks = [
        [*_NEW_CLAUSE.finditer(speakers.text, _reach(one).end, _reach(following).start)][-1:]
        for one, following in pairwise(voices)
    ]
    if len(speakers.speaker(index)) > 1 or not breaks or not all(breaks):
        yield sentence, (WRITER,) if speakers.is_comment(index) else speakers.main(index)
        return
    edges = [sentence.start, *(found.end() for [found] in breaks), sentence.end]
    for voice, part in zip(voices, pairwise(edges), strict=True):
        yield Span(*part).trimmed(speakers.text), voice.chain


def _reach(voice: Voice) -> Span:
    """From the first to the last of the words that name a speaker or carry their view."""
    spans = [frame.span for frame in voice.frames]
    spans += [f.holder for f in voice.frames if f.holder and f.holder.gap(f.span) < 60]
    return Span(min(span.start for span in spans), max(span.end for span in spans))
