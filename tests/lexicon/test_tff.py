import re
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st
from parsing import PARSER

from whosays import InputError
from whosays.clues.finding import match
from whosays.clues.pattern_instances import patterns
from whosays.core.span import Span
from whosays.corpus.syntax import Token
from whosays.lexicon.matching import Matcher
from whosays.lexicon.patterns import FORMS
from whosays.lexicon.tff import (
    GAP,
    Clue,
    Word,
    about_list,
    bundled_lists,
    load_clues,
    parse_tff,
    to_tff,
)

BALONEY = "type=fixed4gram len=4 word1=what pos1=pronoun stemmed1=y word2=a pos2=DT stemmed2=y word3=bunch pos3=noun stemmed3=y word4=of pos4=IN stemmed4=y"


def found(tff, text):
    [matches] = match(text, {"test": parse_tff(tff, "test")})
    return [one["text"] for one in matches.to_dict()["matches"]]


def plain_tokens(words):
    return [
        Token(Span(9 * i, 9 * i + 1), word, word, "NOUN", "NN", "dep", i, "")
        for i, word in enumerate(words)
    ]


@pytest.mark.parametrize(
    ("tff", "text", "expected"),
    [
        (BALONEY, "What a bunch of baloney!", ["What a bunch of"]),
        (BALONEY, "What a lot of baloney!", []),
        ("word1=fear pos1=verb stemmed1=y", "They feared the fear.", ["feared"]),
        ("word1=fear pos1=anypos stemmed1=n", "They feared the fear.", ["fear"]),
        ("word1=fear pos1=NNS stemmed1=yes", "His fear fed their fears.", ["fears"]),
        ("word1=neither word2=GAP_WD word3=nor", "Neither the mayor nor I nor you went.", ["Neither the mayor nor"]),
        ("word1=neither word2=GAP_WD word3=nor", "Neither went. Nor did I.", []),
        ("word1=self-serving pos1=adj", "It is a Self-serving lie.", ["Self-serving"]),
        ("word1=can't\nword1=n't", "We can’t go.", ["can’t", "n’t"]),
        ("word1=what word2=a word3=UNIQUE_WD", "What a farce, what a day, a day!", ["What a farce"]),
    ],
)  # fmt: skip
def test_matching(tff, text, expected):
    assert found(tff, text) == expected


@pytest.mark.parametrize(
    ("form", "text", "pattern", "extracted"),
    [
        ("subj_passive-verb", "The city was heavily bombed.", "<subj> be bombed", "city"),
        ("subj_active-verb", "The comedian, who was ill, has bombed.", "<subj> bomb", "comedian"),
        ("subj_verb_infinitive", "The rebels tried hard to escape.", "<subj> try to escape", "rebels"),
        ("subj_auxiliary_noun", "The mayor is a real jerk.", "<subj> be jerk", "mayor"),
        ("active-verb_dobj", "She voiced her deep concern.", "voice <dobj>", "concern"),
        ("infinitive_dobj", "They came to defend the town.", "to defend <dobj>", "town"),
        ("verb_infinitive_dobj", "They tried to seize the town.", "try to seize <dobj>", "town"),
        ("gerund_dobj", "He insisted on raising taxes.", "raising <dobj>", "taxes"),
        ("noun_auxiliary_dobj", "The country has huge debts.", "country have <dobj>", "debts"),
        ("noun_prep_np", "Support for the war fell.", "support for <np>", "war"),
        ("active-verb_prep_np", "She complained loudly about the food.", "complain about <np>", "food"),
        ("passive-verb_prep_np", "He was impressed by the speech.", "be impressed by <np>", "speech"),
        ("infinitive_prep_np", "They want to vote for change.", "to vote for <np>", "change"),
    ],
)  # fmt: skip
def test_each_form_is_found_and_matches_again_from_tff(form, text, pattern, extracted):
    [instances] = patterns(text)
    [one] = [i for i in instances.instances if i.pattern.attributes["syntax"] == form]
    assert (str(one.pattern), one.extracted.of(text)) == (pattern, extracted)
    assert found(one.pattern.to_line(), text) == [one.span.of(text)]
    assert len(FORMS) == 13


def test_active_and_passive_are_told_apart():
    text = "The comedian bombed. The city was attacked and bombed."
    for form, start in (("subj_active-verb", 13), ("subj_passive-verb", 47)):
        clues = parse_tff(f"word1=bomb stemmed1=y syntax={form}", "test")
        [matches] = match(text, {"test": clues})
        assert [one.span.start for one in matches.by_list["test"]] == [start]


@pytest.mark.parametrize(
    ("form", "words", "text", "expected"),
    [
        ("active-verb_prep_np", "drive up wall", "The noise drove the mayor up the wall.", "drove the mayor up the wall"),
        ("active-verb_prep_np", "drive up wall", "She drove the mayor up the hill.", None),
        ("active-verb_prep_np", "step on toe", "He stepped on the mayor's toes.", "stepped on the mayor's toes"),
        ("active-verb_dobj", "give look", "He gave Mary a dirty look.", "gave Mary a dirty look"),
    ],
)  # fmt: skip
def test_noun_phrases_and_modifiers_may_come_between(form, words, text, expected):
    clue = Clue(
        "idiom", tuple(Word(word, stemmed=True) for word in words.split()), {"syntax": form}
    )
    assert found(clue.to_line(), text) == ([expected] if expected else [])


_texts = st.text("abZ=#'-é", min_size=1, max_size=4)
_words = st.builds(Word, _texts, st.sampled_from(["anypos", "adj", "PRP$", ":"]), st.booleans())
_attributes = st.dictionaries(st.sampled_from(["polar", "bl_sec"]), _texts)


@given(st.lists(st.builds(Clue, _texts, st.tuples(_words, _words), _attributes), min_size=1))
def test_what_is_written_reads_back(clues):
    assert parse_tff(to_tff(clues, "two\nlines"), "test") == clues


@given(st.text("abc", max_size=9), st.text("ab_", max_size=3))
def test_gaps_match_as_a_lazy_regular_expression_does(text, middle):
    letters = f"a{middle}b"
    clue = Clue("test", tuple(Word(GAP if letter == "_" else letter) for letter in letters))
    expression = re.compile(letters.replace("_", ".+?"))
    expected = [m.span() for start in range(len(text)) if (m := expression.match(text, start))]
    matches = Matcher([clue]).matches(plain_tokens(text))
    assert [(m.indexes[0], m.indexes[-1] + 1) for m in matches] == expected


def test_matching_time_does_not_grow_with_the_list():
    tokens = plain_tokens(["the", "w1"] * 50)

    def seconds(size):
        matcher = Matcher(Clue("test", (Word("the"), Word(f"w{n}"))) for n in range(size))
        times = []
        for _ in range(20):
            start = time.thread_time()
            assert len(matcher.matches(tokens)) == 50
            times.append(time.thread_time() - start)
        return min(times)

    assert seconds(20_000) < 5 * seconds(2) + 0.001


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_list_as_people_save_it(tmp_path, encoding):
    path = tmp_path / "mine.tff"
    path.write_bytes(
        "# ours\r\n\r\n  type = rude\tWord1=naïve pos1=Adj  # why\r\n".encode(encoding)
    )
    assert load_clues(path) == [Clue("rude", (Word("naïve", "adj"),))]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("baloney", "line 2: word1 is missing"),
        ("len=2 word1=a", "word2 is missing"),
        ("word1=a word3=c", "word2 is missing"),
        ("word1=red herring", "word1 holds a space"),
        ("word1=a stemmed1=maybe", "write y or n"),
        ("word1=a syntax=verb", "no syntax 'verb'"),
        ("word1=a syntax=noun_prep_np", "give 2 or 3"),
        ("", "holds no clues"),
    ],
)
def test_a_bad_line_is_named(line, message):
    with pytest.raises(InputError, match=message):
        parse_tff(f"# mine\n{line}", "mine.tff")


def test_an_unknown_list_gets_the_names_of_the_bundled_ones():
    with pytest.raises(InputError, match="psych-verbs"):
        load_clues("psych")


def test_the_published_lists_load_whole(data):
    paths = sorted((data / "tff").rglob("*.tff"))
    assert len(paths) >= 6
    for path in paths:
        lines = [line for line in path.read_text().splitlines() if line.startswith("type=")]
        lengths = [len(re.findall(r"\bword\d+=", line)) for line in lines]
        assert [len(clue.words) for clue in load_clues(path)] == lengths


@pytest.mark.parametrize("name", bundled_lists())
def test_a_bundled_list_says_how_it_was_made(name):
    assert load_clues(name)
    assert re.search("(?i)language model|learned", about_list(name))


def test_curly_quotation_marks_parse_as_straight_ones_do():
    curly = "“It’s a shame,” she said, “that they’re ‘gone’.”"
    straight = curly.translate(str.maketrans("‘’“”", "''\"\""))
    [one], [other] = PARSER.parse(curly), PARSER.parse(straight)
    assert [token[2:] for token in one] == [token[2:] for token in other]
    assert (one[2].word, one[2].lemma) == ("’s", "be")
