"""The model's analysis as marks for an annotator to start from."""

import re
from collections import Counter

from whosays.annotation.editor.marks import DraftMark, agent_id
from whosays.core.analysis import IMPLICIT, WRITER, Analysis
from whosays.core.scheme import AGENT, ELEMENT, FLAME_ELEMENT
from whosays.core.span import Span
from whosays.formats.annotated.mpqa_terms import MPQA_KIND_OF

_WORD = re.compile(r"\S*")


def suggested_marks(analysis: Analysis) -> tuple[DraftMark, ...]:
    """That the writer utters a sentence goes without saying, so it gets no mark."""
    ids = _ids(analysis)
    holders: dict[Span, tuple[str, ...]] = {}
    marks = []
    for frame in analysis.frames:
        source = tuple(ids[link] for link in frame.source)
        if frame.holder:
            holders.setdefault(frame.holder, source)
        if frame.implicit and frame.source == (WRITER,):
            continue
        first_word = _WORD.match(analysis.text, *frame.span)
        marks.append(
            DraftMark(
                MPQA_KIND_OF[frame.kind],
                *(first_word.span() if frame.implicit and first_word else frame.span),
                source,
                frame.intensity,
                frame.polarity,
                frame.attitudes,
                frame.targets,
                frame.implicit,
                frame.insubstantial,
                suggested=True,
            )
        )
    marks += [DraftMark(AGENT, *span, source, suggested=True) for span, source in holders.items()]
    marks += [DraftMark(FLAME_ELEMENT, *e.span, suggested=True) for e in analysis.flame_elements]
    marks += [
        DraftMark(ELEMENT, *e.span, types={"u": ""}, suggested=True) for e in analysis.speculations
    ]
    return tuple(sorted(marks, key=lambda mark: mark.span))


def _ids(analysis: Analysis) -> dict[str, str]:
    ids = {WRITER: "w", IMPLICIT: IMPLICIT}
    taken = Counter(ids.values())
    for agent in analysis.agents:
        name = agent_id(" ".join(agent.name.split()[-4:]))
        taken[name] += 1
        ids[agent.id] = name if taken[name] == 1 else f"{name}-{taken[name]}"
    return ids
