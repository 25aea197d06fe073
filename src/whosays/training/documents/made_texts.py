"""Texts made up so that the flame heads learn who says a word, and not only which word it is."""

import csv
from pathlib import Path
from random import Random

from whosays.formats.documents.quoted_replies import own_words
from whosays.training.documents.hostile_texts import Message

_SHORT = 200
_TEXTS_A_FORM = 20
_RUDE = (
    "a stupid|an ignorant|a pathetic|a fucking|a lying|a worthless|a dumb|a useless|a|a|a total",
    "moron|fool|liar|loser|clown|jerk|coward|hypocrite|scumbag|bastard|idiot|imbecile|asshole",
)
_KIND = (
    "a real|a true|an absolute|a brilliant|a wonderful|a|a kind|a great|a total",
    "star|hero|legend|friend|genius|gem|saint|teacher|champion|treasure",
)
_PEOPLE = (
    "the governor|a former aide|Ms. Okafor|Lindgren|the defendant|the club's owner|Mr. Haddad"
    "|an opposition lawmaker|the radio host|Petrov|a protester|the prime minister|the judge|Garcia"
)
_ADDRESSES = (
    "You are {0}.|You're {0}!|What {0} you are.|Wow, you really are {0}.|You have always been {0}."
)
_REPORTS = (
    "{1} called {2} {0}.|{1} called {2} {0} and {3} at a rally on Saturday."
    "|{1} said that {2} was {0}.|{1} told reporters {2} is {0} and {3}."
    "|{1} described {2} as {0} in an interview.|{1} has apologized for calling {2} {0}."
    "|{1} was suspended after telling {2} he was {0}.|{1} branded {2} {0}, the paper reported."
    "|According to the complaint, {1} referred to {2} as {0} and {3}."
    "|{1} accused {2} of being {0}.|In a post on Sunday, {1} wrote that {2} was {0}."
    "|{2} is {0}, {1} said.|{1} dismissed {2} as {0}, and refused to withdraw the remark."
    "|The court heard that {2} had been called {0} by {1}."
    "|Video shows {1} shouting at {2} and calling her {0}. Both declined to comment."
)


def _name(words: tuple[str, str], random: Random) -> str:
    phrase = " ".join(random.choice(choices.split("|")) for choices in words)
    return f"an{phrase[1:]}" if phrase.startswith(("a i", "a a")) else phrase


def made_reports() -> list[str]:
    """Insults in indirect speech, which no quotation marks give away."""
    random, reports = Random(0), []
    for form in _REPORTS.split("|") * _TEXTS_A_FORM:
        speaker, victim = random.sample(_PEOPLE.split("|"), 2)
        text = form.format(_name(_RUDE, random), speaker, victim, _name(_RUDE, random))
        reports.append(text[0].upper() + text[1:])
    return reports


def made_messages(labels: Path, forum: list[Message]) -> list[Message]:
    """What a debating forum lacks: thanks, praise, office mail, calm replies to abuse."""
    with (labels / "messages.tsv").open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        texts = [(row["text"], row["flame"] == "1") for row in rows]
    random = Random(0)
    for form in _ADDRESSES.split("|") * _TEXTS_A_FORM:
        texts.append((form.format(_name(_KIND, random)), False))
    texts += [(form.format(_name(_RUDE, random)), True) for form in _ADDRESSES.split("|") * 8]
    return [Message("", text, text, flame) for text, flame in texts] + _calm_replies(forum)


def _calm_replies(messages: list[Message]) -> list[Message]:
    """Each short flame, quoted above a message that is none."""
    short = [m for m in messages if len(m.text) < _SHORT and m.text == own_words(m.text)]
    calm, random = [m for m in short if not m.flame], Random(0)
    replies = []
    for flame in (m for m in short if m.flame):
        reply, quoted = random.choice(calm), " ".join(flame.text.split())
        replies.append(Message("", reply.thread, f"> {quoted}\n\n{reply.text}", False))
    return replies
