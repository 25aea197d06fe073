"""Each kind of text that trips other tools, in several wordings, on the shipped model."""

import re
import unicodedata

import pytest

import whosays

NEGATIVE, POSITIVE = "negative", "positive"
CASES = {
    "quotation over paragraphs": [
        ('"We have waited ten years for this bridge," Mayor Lena Okafor said.\n\n"The state has broken every promise.\n\n"Its conduct is disgraceful."', "disgraceful", ["Okafor"], NEGATIVE),
        ("Coach Ivo Marsh said: “We played hard.\n\n“The crowd stayed late.\n\n“The refereeing was appalling.”", "appalling", ["Marsh"], NEGATIVE),
    ],
    "several sentences in one quotation": [
        ('Tomas Berg spoke on Monday. "I have read the plan. It is a reckless gamble. Nobody asked for it," he said.', "reckless", ["Berg"], NEGATIVE),
        ('Nadia Karim toured the ward. "I came at dawn. The nurses are magnificent. I will return," she told reporters.', "magnificent", ["Karim"], POSITIVE),
    ],
    "unclosed quotation mark": [
        ('"The ruling is outrageous, said Priya Nair, a lawyer for the tenants. The court meets again on Friday.', "outrageous", ["Nair"], NEGATIVE),
        ("“This tax is a disaster, Omar Diaz said. The vote is on Monday.", "disaster", ["Diaz"], NEGATIVE),
    ],
    "two speakers in one sentence": [
        ("Governor Alvarez praised the budget, while Senator Whitcomb condemned it.", "condemned", ["Whitcomb"], NEGATIVE),
        ("Unions denounced the merger, but Clara Voss welcomed it.", "welcomed", ["Voss"], POSITIVE),
    ],
    "no speech verb": [
        ('Dana Kovac shook her head. "This is a shameful waste of money."', "shameful", ["Kovac"], NEGATIVE),
        ("Peter Lund put down the report. “What a brilliant piece of work.”", "brilliant", ["Lund"], POSITIVE),
    ],
    "negation": [
        ("Minister Hale does not support the treaty.", "support", ["Hale"], NEGATIVE),
        ("Judge Amato never approved of the deal.", "approved", ["Amato"], NEGATIVE),
        ("Minister Okoro does not oppose the merger.", "oppose", ["Okoro"], POSITIVE),
        ("Ana Ruiz not only supports the plan, she wrote it.", "supports", ["Ruiz"], POSITIVE),
    ],
    "negation by the subject": [
        ("Nobody on the committee welcomed the proposal.", "welcomed", None, NEGATIVE),
        ("None of the delegates praised the draft.", "praised", None, NEGATIVE),
        ("No one supports the new toll.", "supports", None, NEGATIVE),
    ],
    "passive": [
        ("The decision was sharply criticized by the Red Cross.", "criticized", ["Red Cross"], NEGATIVE),
        ("The accord was warmly praised by Norway.", "praised", ["Norway"], POSITIVE),
    ],
    "nested source": [
        ("Ambassador Chen said that Tokyo fears a trade war.", "fears", ["Chen", "Tokyo"], NEGATIVE),
        ("Rosa Klein said the farmers hate the new quota.", "hate", ["Klein", "farmers"], NEGATIVE),
    ],
    "pronoun": [
        ("Maria Santos met Paul Dreyer on Tuesday. She denounced his proposal.", "denounced", ["Santos"], NEGATIVE),
        ("Maria Santos met Paul Dreyer on Tuesday. He denounced her proposal.", "denounced", ["Dreyer"], NEGATIVE),
    ],
    "the writer's own view": [
        ("The council met on Tuesday. Its new parking scheme is an absurd, wasteful fiasco.", "absurd", [], NEGATIVE),
        ("The museum reopened in May. The new wing is a glorious triumph.", "glorious", [], POSITIVE),
    ],
    "emoji, accents and curly quotes": [
        ("🎉🎉 “It’s a wonderful result,” said José Núñez.", "wonderful", ["Núñez"], POSITIVE),
        ("“We’re thrilled with the superb outcome,” said Renée Dubois.", "superb", ["Dubois"], POSITIVE),
        ("😡 “That’s a terrible idea,” said Zoë Åberg.", "terrible", ["Åberg"], NEGATIVE),
    ],
    "hard line wraps": [
        ("The union leader, Karl\r\nWeiss, angrily rejected the\r\noffer on Monday.", "rejected", ["Weiss"], NEGATIVE),
        ("Senator Ruth\nAdler strongly\ncondemned the\nraid.", "condemned", ["Adler"], NEGATIVE),
    ],
}  # fmt: skip
NO_OPINION = [
    ('Robert "Buzz" Halloran opened the factory in 1994.', "Buzz"),
    ("Frank “Mad Dog” Rizzi bought the garage in 1980.", "Mad Dog"),
    ('The theatre will stage "A Terrible Beauty" from 4 May to 9 June.', "Terrible"),
    ("Her novel “Disgrace” went on sale on Monday.", "Disgrace"),
    ("The company reported revenue of $4.2 million for the quarter ended Sept. 30.", "revenue"),
]


def opinions_on(text, phrase):
    analysis, start = whosays.analyze(text), text.rindex(phrase)
    return [
        (analysis.names(frame.source)[1:], frame.polarity)
        for frame in analysis.frames
        if frame.kind != "objective-speech"
        and not frame.implicit
        and frame.span.start < start + len(phrase)
        and start < frame.span.end
    ]


@pytest.mark.parametrize(
    ("text", "phrase", "chain", "polarity"),
    [pytest.param(*case, id=kind) for kind, cases in CASES.items() for case in cases],
)
def test_hard_cases(text, phrase, chain, polarity):
    def fits(names):
        return chain is None or (
            len(names) == len(chain) and all(map(str.__contains__, names, chain))
        )

    found = opinions_on(text, phrase)
    assert any(fits(names) and own == polarity for names, own in found), found


@pytest.mark.parametrize(("text", "phrase"), NO_OPINION)
def test_nicknames_titles_and_facts_are_not_opinions(text, phrase):
    assert opinions_on(text, phrase) == []


def test_a_frame_has_holder_target_and_attitude():
    text = "The government of Peru condemned the attack."
    analysis = whosays.analyze(text)
    [frame] = [f for f in analysis.frames if f.kind == "direct-subjective"]
    assert frame.holder.of(text) == "The government of Peru"
    assert [target.of(text) for target in frame.targets] == ["the attack"]
    assert "sentiment-neg" in frame.attitudes
    assert analysis.agents_by_id[frame.source[-1]].type == "government"
    assert analysis.sentences[0].subjective


def test_the_end_of_a_very_long_sentence_is_read(sample):
    run_on = " ".join(document.text for document in list(sample.documents())[3:6])
    text = re.sub(r'[.?!\n"“”]+', ",", run_on) + " and Ana Ruiz condemned the plan."
    assert len(whosays.analyze(text).sentences) == 1
    assert (["Ana Ruiz"], NEGATIVE) in opinions_on(text, "condemned")


def test_one_agent_spans_the_sections_of_a_long_text():
    filler = "The train left the station at noon. " + " " * 1000
    analysis = whosays.analyze(f"Ana Ruiz praised it. {filler * 32} Ruiz condemned the delay.")
    sources = {f.source for f in analysis.frames if not f.implicit and f.holder}
    assert [analysis.names(source) for source in sources] == [["writer", "Ana Ruiz"]]


def test_results_do_not_depend_on_company(sample):
    documents = list(sample.documents())[:4]
    together = [analysis.frames for analysis in whosays.analyze_documents(documents)]
    assert together == [whosays.analyze(document.text).frames for document in documents]


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_line_ends_and_decomposed_accents_change_nothing(line_end):
    def found(text):
        analysis = whosays.analyze(text)
        frames = [(f.kind, analysis.names(f.source), f.polarity) for f in analysis.frames]
        return len(analysis.sentences), frames

    text = "Dam approved\n\nJosé Núñez condemned the\ndecision."
    assert found(unicodedata.normalize("NFD", text).replace("\n", line_end)) == found(text)
