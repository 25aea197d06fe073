"""The attitude model: python benchmarks/target_sentiment.py DATA [dev]

1. NewsMTSC: the model's likeliest class for each marked person, with no holder marked.
2. Recent news: of the model-labelled pairs that a profile would show, how many have the right sign.
   An inferred target is the name nearest to words that state none. Profiles leave those out.

It is trained on the training parts of both, and on no sentence that is scored here.
"""

import json
import sys
from pathlib import Path

from sklearn.metrics import classification_report

from whosays.models.attitude_model import AttitudeModel
from whosays.summaries.attitudes import leaning_of, verdict
from whosays.training.attitudes import data as corpora

LABELS = Path(__file__).parent.parent / "labels" / "attitudes.jsonl"


def report(title, model, labelled):
    predicted = [int(model.probabilities(text, pair).argmax()) - 1 for text, pair, _ in labelled]
    names, signs = ["negative", "neutral", "positive"], [sign for *_, sign in labelled]
    print(title, classification_report(signs, predicted, target_names=names, digits=3), sep="\n")


def report_shown(model, data, split):
    rows = [r for r in map(json.loads, LABELS.read_bytes().splitlines()) if r["split"] == split]
    labelled = corpora.labelled_news(LABELS, data / "news.jsonl.gz", split)
    found = {False: [], True: []}
    for row, (text, pair, sign) in zip(rows, labelled, strict=True):
        shown = verdict(leaning_of(model, text, pair))
        if row["inferred"] and shown != row["sign_of_words"]:
            continue
        found[row["inferred"]] += [shown * sign] * (shown != 0)
    for inferred, own in found.items():
        print(
            f"Recent news, {'inferred' if inferred else 'stated'} targets: {own.count(1)} right of "
            f"{len(own)} shown, and {own.count(-1)} reversed; "
            f"{sum(r['sign'] != 0 for r in rows if r['inferred'] == inferred)} hold an attitude"
        )


def main(data, split="test"):
    data, model = Path(data), AttitudeModel()
    people = corpora.newsmtsc(data / f"newsmtsc/official_splits/newsmtsc-rw/{split}.jsonl")
    report("NewsMTSC", model, people)
    report_shown(model, data, split)


if __name__ == "__main__":
    main(*sys.argv[1:])
