"""What one speaker says in one sentence of a document."""

from dataclasses import dataclass

from whosays.core.span import Span


@dataclass(frozen=True)
class Statement:
    span: Span  # a sentence, or a part of one
    chain: tuple[str, ...]  # the document's agents, from the writer inward to the speaker
    basis: str
