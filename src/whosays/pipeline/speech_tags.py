"""Where a text says that someone speaks."""

from whosays.core.analysis import EXPRESSIVE
from whosays.core.span import Span, places
from whosays.core.terms import all_words
from whosays.pipeline.findings import Findings
from whosays.pipeline.outline import Outline

# Verbs that do nothing but give words to a speaker.
SAYING = frozenset(
    """say says said saying tell tells told telling write writes wrote add adds added tweet tweets
    tweeted ask asks asked continued explains explained notes noted states stated declared replied
    responded insists insisted argues argued recalled warned testified concluded reads began
    claimed claims vowed stressed predicted suggested""".split()
)
# Words for whoever passes on what another said.
RELAYING = frozenset("according reported reports quoted".split())


def has_word(words: frozenset[str], text: str, span: Span) -> bool:
    return not words.isdisjoint(all_words(span.of(text)))


class SpeechTags:
    """The mentions that the frame model takes to hold a view, or to say something."""

    def __init__(self, outline: Outline, findings: Findings) -> None:
        self._outline, self._turns = outline, [turn.span for turn in outline.turns]
        self.holding: set[Span] = set()
        self.saying: set[Span] = set()
        for claim in findings.claims:
            holder = max(claim.holders, key=claim.holders.__getitem__)
            if claim.frame.kind == EXPRESSIVE or not isinstance(holder, Span):
                continue
            if not self.is_quoted(claim.frame.span) and not self.is_quoted(holder):
                self.holding.add(holder)
                if has_word(SAYING, outline.text, claim.frame.span):
                    self.saying.add(holder)

    def sentence(self, span: Span) -> int:
        return places(self._outline.sentences, span).start

    def is_quoted(self, span: Span) -> bool:
        return bool(places(self._outline.quotations, span))

    def is_in_turn(self, span: Span) -> bool:
        return bool(places(self._turns, span))
