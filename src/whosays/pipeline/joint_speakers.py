"""Takes apart an agent that is several sources: "Israel and Saudi Arabia"."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Protocol

from whosays.core.analysis import Agent
from whosays.core.document import Document
from whosays.core.mention import BODY, GOVERNMENT, PERSON, Mention, name_key
from whosays.core.span import Span
from whosays.lexicon.places import BODIES, PLACES
from whosays.pipeline.groups import ARTICLE
from whosays.pipeline.mentions import EXCEPT, naming_span, of_agent
from whosays.pipeline.name_tokens import name_tokens

_AND = re.compile(r",?\s+and\s+")
_PART = re.compile(r"(?:[Bb]oth\s+)?(\S.*?)(?:,?\s+and\s+|,\s+|\s*$)", re.S)
_MOST = 8


class Named(Protocol):
    @property
    def kind(self) -> str: ...

    @property
    def name(self) -> str: ...


def joint_speakers(document: Document, agent: Agent) -> dict[str, tuple[Mention, Span | None]]:
    """By id, each source that an agent stands for. The first has the agent's own id.

    An agent is taken apart only where names stand on both sides of its "and".
    """
    is_joint = " and " in agent.name and not EXCEPT.search(agent.name)
    text = name_tokens(document.text).text if is_joint else ""
    span = naming_span(document.text, agent) if text else None
    found: dict[tuple[str, ...], tuple[Mention, Span | None]] = {}
    if span and (ands := list(_AND.finditer(text, *span))) and not _is_one_name(span.words(text)):
        parts = [Span(*part.span(1)) for part in _PART.finditer(text, *span)][:_MOST]
        named = {part: _named(document, agent, part) for part in parts}
        is_list = all(named.values())
        people = {part: one for part, one in named.items() if one and one.kind == PERSON}
        if is_list or (people and min(people).start < ands[-1].start() < max(people).start):
            found = {
                one.key: (one, part) for part, one in (named if is_list else people).items() if one
            }
    if len(found) < 2:
        return {agent.id: (of_agent(document, agent), None)}
    return dict(zip([agent.id, *_partner_ids(agent.id)], found.values(), strict=False))


def partners(agent: str, known: Container[str]) -> list[str]:
    """The ids of an agent's other sources."""
    return list(takewhile(known.__contains__, _partner_ids(agent)))


def speaking_in(passage: str, together: Sequence[Named]) -> list[int]:
    """The places of those whose words a passage has. "Lee and Roe back it" is theirs, but a later
    "said Roe" is not Lee's."""
    words = set(name_key(passage))
    people = [at for at, one in enumerate(together) if one.kind == PERSON]
    named = [at for at in people if words.intersection(name_key(together[at].name)[-1:])]
    return [at for at in range(len(together)) if not named or at in named or at not in people]


def _partner_ids(agent: str) -> Iterator[str]:
    return (f"{agent}&{number}" for number in range(1, _MOST))


def _is_one_name(written: str) -> bool:
    bare = ARTICLE.sub("", written)
    return bare in PLACES or bare in BODIES


def _named(document: Document, agent: Agent, part: Span) -> Mention | None:
    """ "Barnes" of "Barnes and Noble" is nobody, unless the document has a Ms Ann Barnes."""
    written = part.words(name_tokens(document.text).text)
    kind = "individual" if agent.type == "public" else agent.type
    mention = of_agent(document, replace(agent, name=written, type=kind, mentions=(part,)))
    if mention.kind == PERSON:
        return mention if " " in mention.name or mention.role or mention.gender else None
    bare = ARTICLE.sub("", written)
    is_whole = mention.key[-1] == GOVERNMENT or bare in BODIES or bare.isupper() or bare != written
    return mention if mention.kind == BODY and is_whole else None
