"""Agreement on real multi-rater data: python benchmarks/agreement.py DATA

PolNeAR's six annotators on its four training articles, the model against them, and GWSD.
"""

import sys
import tarfile
import tempfile
from pathlib import Path
from statistics import mean

import whosays
from whosays.agreement import read_labels

KINDS = ["Source", "Cue", "Content"]


def summary(found):
    low, high = found.krippendorff_alpha.interval
    return (
        f"{found.items} items, Cohen {found.mean_cohen_kappa:.3f}, "
        f"Fleiss {found.fleiss_kappa.value:.3f}, "
        f"alpha {found.krippendorff_alpha.value:.3f} ({low:.2f} to {high:.2f})"
    )


def polnear(data, folder):
    with tarfile.open(Path(data, "polnear.tar.gz")) as archive:
        members = [member for member in archive if "/annotator-training/" in member.name]
        archive.extractall(folder, members, filter="data")
    with whosays.Collection(Path(folder, "polnear.db")) as collection:
        collection.add(Path(folder, "polnear"))
        agree, people = collection.agree, ["manual/*"]
        for kind, found in agree.spans(people, kinds=KINDS).results.items():
            print(f"{kind}: mean agr {found.mean_agr:.3f}")
        print("sentences:", summary(agree.sentences(people, kinds=["Cue"]).results["all"]))
        for part, found in agree.words(people, kinds=KINDS).results.items():
            print(f"words, {part}:", summary(found))
        raters = agree.correct(people, level="word", kinds=KINDS).raters
        print("accuracy by EM:", {name: round(own.accuracy, 2) for name, own in raters.items()})
        pairs = agree.spans(["model", *people], kinds=["on,Cue"]).results["on,Cue"].pairs[:6]
        print(f"agr(model||person) {mean(pair.agr_a_b.value for pair in pairs):.3f}")
        print(f"agr(person||model) {mean(pair.agr_b_a.value for pair in pairs):.3f}")


def gwsd(data):
    table = read_labels(Path(data, "gwsd/GWSD.tsv"))
    print("GWSD:", summary(table.agreement().comparison))
    print("true shares:", {name: round(p, 2) for name, p in table.correct().priors.items()})


def main(data):
    with tempfile.TemporaryDirectory() as folder:
        polnear(data, folder)
    gwsd(data)


if __name__ == "__main__":
    main(*sys.argv[1:])
