"""Tells a writer's own words from those that the writer quotes."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from whosays.core.span import Span, places
from whosays.formats.documents.quoted_replies import quoted_spans
from whosays.models.tokens import plain
from whosays.pipeline.outline import Outline

QUOTED = "<quoted>"
_TERM = re.compile(r"[^\W_]+(?:['*]+[^\W_]+)*|[?!.,;:()]")


class OwnVoice:
    """Quoted are the earlier messages in a reply, and whatever stands in quotation marks."""

    def __init__(self, outline: Outline) -> None:
        self._text = outline.text
        self._quoted = sorted([*quoted_spans(outline.text), *outline.quotations])

    def says(self, words: Sequence[Span]) -> NDArray[np.bool_]:
        """For each word, whether it is the writer's own."""
        own = np.ones(len(words), bool)
        for span in self._quoted:
            found = places(words, span)
            own[found.start : found.stop] = False
        return own

    def terms(self) -> list[str]:
        """The writer's words and punctuation, with QUOTED in the place of each quotation."""
        text, at = plain(self._text), 0
        found: list[str] = []
        for span in self._quoted:
            if span.start >= at:
                found += [*_TERM.findall(text, at, span.start), QUOTED]
            at = max(at, span.end)
        return found + _TERM.findall(text, at)
