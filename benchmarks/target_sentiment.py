"""Sentiment toward a named person, on NewsMTSC: python benchmarks/target_sentiment.py DATA [dev]

The prediction is the sign of the summary's remarks whose target touches the mention, whoever
holds them. No such remark means neutral. Neither model is trained on NewsMTSC.
"""

import json
import sys
import tempfile
from collections import Counter
from pathlib import Path

from sklearn.metrics import classification_report

import whosays
from whosays.core.span import Span
from whosays.pipeline.appraisals import SIGNS


def main(data, split="test"):
    path = Path(data, "newsmtsc/official_splits/newsmtsc-rw", f"{split}.jsonl")
    rows = [
        {"sentence": record["sentence_normalized"], **target}
        for record in map(json.loads, path.read_bytes().splitlines())
        for target in record["targets"]
    ]
    with (
        tempfile.TemporaryDirectory() as folder,
        whosays.Collection(Path(folder, "c.db")) as collection,
    ):
        texts = sorted({row["sentence"] for row in rows})
        collection.add_records({"id": str(n), "text": text} for n, text in enumerate(texts))
        opinions = collection.summarize(depth=None).opinions
    remarks = [remark for opinion in opinions for remark in opinion.remarks if remark.target_span]
    predicted = []
    for row in rows:
        mention = Span(row["from"], row["to"])
        signs = Counter(
            SIGNS.get(remark.polarity, 0)
            for remark in remarks
            if remark.document.text == row["sentence"] and remark.target_span.overlaps(mention)
        )
        predicted.append((signs[1] > signs[-1]) - (signs[1] < signs[-1]))
    names = ["negative", "neutral", "positive"]
    print(
        classification_report(
            [int(row["polarity"] - 4) // 2 for row in rows], predicted, target_names=names
        )
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
