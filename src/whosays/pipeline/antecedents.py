"""Gives "the statement" and "the spokesman" the country of the source that they follow."""

import re
from bisect import bisect_left
from collections.abc import Mapping

from whosays.core.analysis import Analysis
from whosays.core.mention import DESCRIBED, Mention

_FOLLOWER = re.compile(
    r"(?:the|this|its) (?:[a-z-]+ )?(?:statement|communiqu[eé]|release|spokes\w+|official|minister"
    r"|diplomat|ambassador|commentary|editorial|article|paper|newspaper|daily|ministry|embassy)"
)
_REACH = 500  # characters


def with_antecedents(analysis: Analysis, found: Mapping[str, Mention]) -> dict[str, Mention]:
    """`found` has the mentions of the analysis, by agent. They stay sources of their own."""
    placed = dict(found)
    followers = sorted(
        (min(agent.mentions).start, agent.id)
        for agent in analysis.agents
        if agent.mentions and (one := found.get(agent.id)) and _follows(one)
    )
    frames = analysis.frames if followers else ()
    spoken = sorted((one.span.start, one.source[1]) for one in frames if len(one.source) > 1)
    for start, agent in followers:
        end = bisect_left(spoken, (start, ""))
        near = spoken[bisect_left(spoken, (start - _REACH, "")) : end]
        before = [placed[link] for _, link in near if link != agent and link in placed]
        countries = {one.country or one.likely_country for one in before}
        # With speakers of two countries just before, it may be either's.
        if len(countries) == 1 and (country := countries.pop()):
            placed[agent] = placed[agent]._replace(likely_country=country)
    return placed


def _follows(mention: Mention) -> bool:
    is_open = mention.kind == DESCRIBED and mention.is_local and not mention.country
    return is_open and bool(_FOLLOWER.fullmatch(mention.name))
