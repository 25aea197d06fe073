"""Attribution on PolNeAR dev: python benchmarks/attribution.py DATA

Cues: direct and objective frames against PolNeAR's cues, by overlap. Sources: of the cues found
whose attribution has a source, the share whose holder overlaps that source.
"""

import re
import sys
import tarfile
from pathlib import Path

import whosays
from whosays.core.document import Document
from whosays.core.scores import scores
from whosays.core.span import Span


def attributions(brat):
    spans = {
        name: [Span(*map(int, part.split())) for part in offsets.split(";")]
        for name, offsets in re.findall(r"(?m)^(T\d+)\t\w+ ([\d ;]+)\t", brat)
    }
    for event in re.findall(r"(?m)^E\d+\t(.*)", brat):
        yield [
            [span for name in re.findall(rf"{role}\d*:(T\d+)", event) for span in spans[name]]
            for role in ("Cue", "Source")
        ]


def main(data):
    with tarfile.open(Path(data, "polnear.tar.gz")) as archive:
        files = {
            m.name: archive.extractfile(m).read().decode()
            for m in archive
            if m.isfile() and "/dev/" in m.name
        }
    documents = [
        Document(Path(n).stem, text) for n, text in sorted(files.items()) if n.endswith(".txt")
    ]
    right, recalled, sourced = [], [], []
    for analysis in whosays.analyze_documents(documents):
        first = min(name for name in files if name.endswith(".ann") and analysis.id in name)
        gold = list(attributions(files[first]))
        found = [f for f in analysis.frames if f.kind != "expressive" and not f.implicit]
        right += [any(f.span.overlaps(cue) for cues, _ in gold for cue in cues) for f in found]
        for cues, sources in gold:
            frames = [frame for frame in found if any(map(frame.span.overlaps, cues))]
            recalled.append(bool(frames))
            if frames and sources:
                sourced.append(
                    any(f.holder and any(map(f.holder.overlaps, sources)) for f in frames)
                )
    print(f"{len(documents)} articles, {len(recalled)} attributions")
    print("cues", scores(sum(right), len(right), sum(recalled), len(recalled)))
    print(f"sources {sum(sourced) / len(sourced):.3f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
