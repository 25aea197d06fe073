"""Decides whom "she", "the senator" and "the agency" stand for."""

import math
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice, pairwise

from whosays.core.span import Span
from whosays.lexicon.people import OFFICES
from whosays.pipeline.agents import Cluster, name_of
from whosays.pipeline.findings import AgentSpan
from whosays.pipeline.names import BODY_WORDS, Name, is_title
from whosays.pipeline.speaker_model import ANAPHOR, Contender, Features, SpeakerModel
from whosays.pipeline.speech_tags import SpeechTags

PRONOUN, PERSON, BODY, WRITING = "pronoun", "person", "body", "writing"
_OWNED = re.compile(r"[A-Z][\w. ]*['’]s ")
_DEFINITE = re.compile(rf"(?i:the|this|that|his|her) |{_OWNED.pattern}")
_AFTER_THE_HEAD = re.compile(r",| (?:of|from|in|at|for|to|who|which|that|with|on|behind) ")
_WORD = re.compile(r"[^\W\d_]+")
_TITLES_BEFORE = re.compile(r"(?:\b[\w.'’-]+ +){1,4}$")
_APPOSITION = re.compile(r" *, (?:the|an?|who is|[A-Z]\w+['’]s|[DR]-)[^,.\"“]{0,70}")
_OBLIQUE = re.compile(r"\b(?:of|to|with|for|by|on|at|about|against|from|told|in) +$")
_SYNONYMS = {
    **{"sen": "senator", "gov": "governor", "gen": "general", "newspaper": "paper"},
    **dict.fromkeys(("rep", "congressman", "congresswoman", "lawmaker"), "representative"),
    **dict.fromkeys(("spokesman", "spokeswoman"), "spokesperson"),
    **dict.fromkeys(("post", "times", "journal", "herald", "tribune"), "paper"),
    **dict.fromkeys(("department", "bureau", "office", "ministry", "service"), "agency"),
    **dict.fromkeys(("association", "union", "organization", "organisation", "league"), "group"),
    **dict.fromkeys(("inc", "corp", "firm"), "company"),
}
_PEOPLE = set("person source man woman employee juror witness mother worker lady justice".split())
_WRITINGS = set(
    """statement letter report study filing memo document release email complaint lawsuit suit poll
    survey ruling opinion editorial article message advisory analysis""".split()
)
# These often stand in for a name that is withheld, so they fit only someone already called so.
_NAMELESS = set(
    "source official aide adviser person employee spokesperson lawyer attorney witness".split()
)
# Which state's they are depends on the story, and not on who spoke last.
_OF_A_STATE = frozenset("government administration state army police party parliament".split())
_STUDIES = frozenset("report study poll survey analysis".split())
_RANKS = frozenset("vice deputy former elect assistant then late".split())
_RECENT, _NAMESAKES, _AHEAD = 10, 4, 3


def _words(written: str) -> list[str]:
    return [_SYNONYMS.get(word, word) for word in _WORD.findall(written.lower())]


@dataclass(frozen=True)
class _Anaphor:
    mention: AgentSpan
    name: Name
    kind: str
    head: str = ""
    modifiers: frozenset[str] = frozenset()


def _anaphor(mention: AgentSpan, name: Name) -> _Anaphor | None:
    if not mention.is_source:
        return None
    if name.pronoun:
        kinds = {"m": PRONOUN, "f": PRONOUN, "it": BODY}
        return _Anaphor(mention, name, kinds[name.pronoun]) if name.pronoun in kinds else None
    phrase = _WORD.findall(_AFTER_THE_HEAD.split(name.written)[0].removesuffix("-elect"))
    if name.personal or name.plural or not phrase or not _DEFINITE.match(name.written):
        return None
    head, [term] = phrase[-1], _words(phrase[-1])[:1] or [""]
    modifiers = frozenset(_words(name.written)) - {term, "the", "s", "of", "for"}
    if is_title(head) or head in _PEOPLE:
        return _Anaphor(mention, name, PERSON, term, modifiers)
    if name.proper:
        return None
    is_body = head in BODY_WORDS - _OF_A_STATE or term in _SYNONYMS.values()
    kind = WRITING if head in _WRITINGS else BODY if is_body else None
    return _Anaphor(mention, name, kind, term, modifiers) if kind else None


@dataclass(eq=False)
class _Entity:
    """What the text has said of an agent, up to the anaphor in hand."""

    cluster: Cluster = field(default_factory=Cluster)
    described: set[str] = field(default_factory=set)  # the words in and beside its mentions
    issued: set[str] = field(default_factory=set)  # the kinds of writing that it spoke in
    last: Span | None = None  # outside quotations
    is_subject: bool = False  # in the sentence that last named it
    said: int = 0
    last_said: int = 0  # a sentence


class Anaphors:
    """Names keep their clusters. Each anaphor is then ranked anew, in the order of the text."""

    def __init__(
        self, text: str, mentions: list[AgentSpan], first: dict[Span, Cluster], tags: SpeechTags
    ) -> None:
        self._text, self._mentions, self._first, self._tags = text, mentions, first, tags
        self._names = {one.span: name_of(one.span.of(text)) for one in mentions}
        self._anaphors: dict[Span, _Anaphor] = {}
        self._entities: dict[Span, _Entity] = {}
        self._successors: dict[Cluster, _Entity] = {}
        self._by_word: dict[str, dict[_Entity, None]] = defaultdict(dict)
        # In "a spokesman, Ann Lee" both mentions are hers.
        introduced = {
            a.span: b.span for a, b in pairwise(mentions) if self._introduces(a.span, b.span)
        }
        for mention in mentions:
            span, name = mention.span, self._names[mention.span]
            if span in introduced:
                self._join(mention, self._successors.setdefault(first[introduced[span]], _Entity()))
            elif not tags.is_quoted(span) and (anaphor := _anaphor(mention, name)):
                self._anaphors[span] = anaphor
            elif not name.pronoun and not _anaphor(mention, name):
                self._join(mention, self._successors.setdefault(first[span], _Entity()))
        self._counts = Counter(self._entities.values())
        self._main = [entity for entity, _ in self._counts.most_common(_AHEAD)]
        self._recent: dict[_Entity, None] = {}
        self._speakers: dict[_Entity, None] = {}

    def resolved(self, model: SpeakerModel) -> dict[Span, Cluster]:
        previous = -1
        authors: dict[str | None, _Entity] = {"i": _Entity(), "we": _Entity()}
        for index, mention in enumerate(self._mentions):
            span = mention.span
            if span in self._anaphors:
                entity = self._chosen(index, model) or _Entity()
                self._successors.setdefault(self._first[span], entity)
                self._join(mention, entity)
            elif self._names[span].pronoun in authors and not self._tags.is_quoted(span):
                self._join(mention, authors[self._names[span].pronoun])
            elif span not in self._entities:
                self._join(mention, self._successors.setdefault(self._first[span], _Entity()))
            if not self._tags.is_quoted(span):
                sentence = self._tags.sentence(span)
                self._note(span, sentence, is_first=sentence != previous)
                previous = sentence
        return {mention.span: self._entities[mention.span].cluster for mention in self._mentions}

    def _introduces(self, span: Span, following: Span) -> bool:
        name, between = self._names[span], self._text[span.end : following.start]
        if name.pronoun or name.personal or name.plural or not self._names[following].personal:
            return False
        is_set_off = "," in span.of(self._text)[-1] + between
        return (
            between.strip() in ("", ",")
            and _names_a_person(name)
            and (
                not is_set_off
                or bool({*self._text[following.end - 1 : following.end + 1]} & {*",."})
            )
        )

    def _join(self, mention: AgentSpan, entity: _Entity) -> None:
        (start, end), name = mention.span, self._names[mention.span]
        entity.cluster.add(mention, name)
        self._entities[mention.span] = entity
        if name.pronoun:
            return
        words = _words(name.written)
        if name.personal:
            before = _TITLES_BEFORE.search(self._text, max(0, start - 40), start)
            if before and is_title(before[0].split()[-1]):
                words += _words(before[0])
            if after := _APPOSITION.match(self._text, end):
                words += _words(after[0])
        entity.described.update(words)
        for word in words:
            self._by_word[word][entity] = None

    def _note(self, span: Span, sentence: int, is_first: bool) -> None:
        entity = self._entities[span]
        is_oblique = _OBLIQUE.search(self._text, max(0, span.start - 10), span.start)
        was_subject = (
            entity.is_subject and entity.last and self._tags.sentence(entity.last) == sentence
        )
        entity.is_subject = bool(was_subject) or (is_first and not is_oblique)
        entity.last = span
        self._recent.pop(entity, None)
        self._recent[entity] = None
        if span in self._tags.holding:
            entity.issued |= _WRITINGS.intersection(_words(self._text[span.end : span.end + 50]))
        if span in self._tags.saying:
            entity.said, entity.last_said = entity.said + 1, sentence
            self._speakers.pop(entity, None)
            self._speakers[entity] = None

    def _chosen(self, index: int, model: SpeakerModel) -> _Entity | None:
        anaphor = self._anaphors[self._mentions[index].span]
        span, kind = anaphor.mention.span, anaphor.kind
        pointed: dict[_Entity, float] = defaultdict(float)
        for other, probability in anaphor.mention.antecedents.items():
            if other in self._entities:
                pointed[self._entities[other]] += probability
        ahead = (self._entities.get(one.span) for one in self._mentions[index : index + _AHEAD + 1])
        speakers = list(islice(reversed(self._speakers), _AHEAD))
        recent = list(islice(reversed(self._recent), _RECENT))
        namesakes = islice(reversed(self._by_word[anaphor.head]), _NAMESAKES)
        first_choice = self._successors.get(self._first[span])
        possible = [*recent, *speakers, *namesakes, *self._main, *ahead, first_choice]
        entities = [one for one in dict.fromkeys(possible) if one and _agrees(anaphor, one)]
        nobody = {f"new {kind}": 1.0, "new, long": min(3, len(anaphor.modifiers)) / 3}
        candidates = [Contender(None, nobody | {"new, by the model": 1 - sum(pointed.values())})]
        fitting = [one for one in recent if one in entities and _is_like(anaphor, one.cluster)]
        speaking = [one for one in speakers if one in entities and _is_like(anaphor, one.cluster)]
        spoken_of = self._spoken_of(index)
        for entity in entities:
            signs = self._history(anaphor, entity) | {
                "spoken of": entity in spoken_of,
                "new subject": entity.is_subject
                and fitting[:1] == [entity]
                and not any(
                    one.last_said >= self._tags.sentence(entity.last or span) for one in speaking
                ),
                "model": math.sqrt(pointed[entity]),
                "first choice": entity is first_choice,
                "nearest": fitting[:1] == [entity],
                "last speaker": speaking[:1] == [entity],
                "last speaker, of a tag": speaking[:1] == [entity] and span in self._tags.saying,
            }
            both = signs | {f"{kind}: {name}": value for name, value in signs.items()}
            candidates.append(Contender(entity.cluster, both | _likeness(anaphor, entity)))
        chosen = model.choose(ANAPHOR, span, candidates)
        if anaphor.head in _STUDIES and not (
            chosen and chosen.cluster and _is_person(chosen.cluster)
        ):
            # "The report" is the report that was just introduced, before it is its publisher.
            for entity in recent:
                if anaphor.head in entity.described and not _is_person(entity.cluster):
                    return entity
        return next((one for one in entities if chosen and one.cluster is chosen.cluster), None)

    def _spoken_of(self, index: int) -> set[_Entity]:
        """Those named later in the anaphor's sentence, or in its quotation: seldom the speaker."""
        span = self._mentions[index].span
        near = (one.span for one in self._mentions[max(0, index - _RECENT) : index + _RECENT])
        return {
            self._entities[other]
            for other in near
            if self._names[other].personal
            and self._tags.sentence(other) == self._tags.sentence(span)
            and (other > span or self._tags.is_quoted(other))
        }

    def _history(self, anaphor: _Anaphor, entity: _Entity) -> Features:
        span = anaphor.mention.span
        signs = {"mentions": math.log1p(self._counts[entity]) / 2}
        if not entity.last:
            return signs | {"not yet named": 1}
        here = self._tags.sentence(span)
        distance = here - self._tags.sentence(entity.last)
        return signs | {
            "distance": math.log1p(distance) / 2,
            "same sentence": distance == 0,
            "subject": entity.is_subject,
            "subject nearby": entity.is_subject and distance < 3,
            "holds a view": entity.last in self._tags.holding,
            "has spoken": math.log1p(entity.said) / 2,
            "just spoke": bool(entity.said) and here - entity.last_said < 4,
            "in another's turn": self._tags.is_in_turn(entity.last) != self._tags.is_in_turn(span),
        }


def _agrees(anaphor: _Anaphor, entity: _Entity) -> bool:
    cluster = entity.cluster
    if all(name.pronoun in ("i", "we") for name in cluster.names):
        return False
    if anaphor.kind != PRONOUN and _OWNED.match(anaphor.name.written):
        # "Lee's statement" is Lee's, and "Lee's lawyer" is someone who has been called a lawyer.
        is_owner = anaphor.modifiers <= entity.described
        return (
            is_owner
            if anaphor.kind == WRITING
            else anaphor.head in entity.described and not _is_named_in(anaphor, cluster)
        )
    if anaphor.kind == PRONOUN:
        return not any({name.gender, anaphor.name.pronoun} == {"m", "f"} for name in cluster.names)
    if anaphor.head in _NAMELESS and anaphor.head not in entity.described:
        return not any(name.personal for name in cluster.names)
    if anaphor.kind == PERSON:
        return not _is_named_in(anaphor, cluster)
    return anaphor.kind != BODY or not any(name.personal and name.gender for name in cluster.names)


def _is_named_in(anaphor: _Anaphor, cluster: Cluster) -> bool:
    return any((name.surname or "").lower() in anaphor.modifiers for name in cluster.names)


def _is_person(cluster: Cluster) -> bool:
    return any(map(_names_a_person, cluster.names))


@lru_cache(maxsize=1024)
def _names_a_person(name: Name) -> bool:
    head = _AFTER_THE_HEAD.split(name.written)[0].rpartition(" ")[2]
    return bool(name.personal) or is_title(head) or head in _PEOPLE


def _is_like(anaphor: _Anaphor, cluster: Cluster) -> bool:
    return anaphor.kind == WRITING or _is_person(cluster) == (anaphor.kind != BODY)


def _likeness(anaphor: _Anaphor, entity: _Entity) -> Features:
    names, kind, described = entity.cluster.names, anaphor.kind, entity.described
    is_named = any(name.personal for name in names)
    signs: Features = {
        "unlike": not _is_like(anaphor, entity.cluster),
        f"{kind} for a named person": is_named,
        f"{kind} for another name": not is_named and any(name.proper for name in names),
        "disagrees": kind != WRITING and not entity.cluster.admits(anaphor.name),
        "plural": any(name.plural for name in names),
        "never a source": not any(mention.is_source for mention in entity.cluster.mentions),
    }
    if kind == PRONOUN:
        genders = {name.gender or name.pronoun for name in names}
        return signs | {"same gender": anaphor.name.pronoun in genders}
    has_head = anaphor.head in described
    shared = len(anaphor.modifiers & described) / max(1, len(anaphor.modifiers))
    return signs | {
        "same head": has_head,
        "same head, unnamed": has_head and not is_named,
        "other rank": has_head and described & _RANKS != anaphor.modifiers & _RANKS,
        "other office": kind == PERSON and not has_head and not OFFICES.isdisjoint(described),
        "same modifiers": shared,
        "other modifiers": bool(anaphor.modifiers) and not shared,
        "issued it": anaphor.head in entity.issued,
    }
