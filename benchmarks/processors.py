"""How far int8 results move between processors: python benchmarks/processors.py [N [EMULATOR...]]

Reads N articles of the sample on this processor, and again with all that is newer than AVX2 hidden
by only_avx2.c, which needs a C compiler. An emulator, such as `valgrind --quiet --tool=none`, can
take its place, and is over a hundred times slower.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

import whosays

QUESTION = "Was the election in Marovia fair?"


def results(count):
    """The extensions that numpy saw, and for each kind of result its labels and confidence."""
    records = map(json.loads, whosays.SAMPLE.read_text("utf-8").splitlines())
    chosen = [record for record in records if record["id"].startswith("vote")][:count]
    with tempfile.TemporaryDirectory() as folder, whosays.Collection(Path(folder, "c.db")) as own:
        own.add_records(chosen)
        reply = own.ask(QUESTION).to_dict()
        analyses = {record["id"]: own.analysis(record["id"]) for record in chosen}
    frames = {
        f"{name} {frame.span} {frame.kind} {frame.implicit}": (
            [analysis.names(frame.source), frame.polarity],
            frame.confidence,
        )
        for name, analysis in analyses.items()
        for frame in analysis.frames
    }
    passages = {
        f"{one['document']} {one['start']} {one['end']} {one['source']['name']}": (
            [kind, one["answer"]],
            one["confidence"],
        )
        for kind in ("answers", "leads")
        for one in reply[kind]
    }
    extensions = np.show_config("dicts")["SIMD Extensions"]["found"]
    return extensions, {"frames": frames, "answers and leads": passages}


def compare(kind, here, there):
    shared = here.keys() & there.keys()
    relabelled = sum(here[place][0] != there[place][0] for place in shared)
    moves = [abs(here[place][1] - there[place][1]) for place in shared]
    print(
        f"{kind}: {len(here)} here and {len(there)} there; {len(here.keys() ^ there.keys())} on "
        f"one only, {relabelled} labelled otherwise; confidence moves by a median of "
        f"{np.median(moves):.3f} and at most {max(moves):.3f}"
    )


def read(count, *prefix):
    command = [*prefix, sys.executable, __file__, "--read", count]
    extensions, found = json.loads(subprocess.check_output(command))
    print("there:" if prefix else "here:", *extensions)
    return found


def main(count="20", *emulator):
    with tempfile.TemporaryDirectory() as folder:
        if not emulator:
            source, library = Path(__file__).with_name("only_avx2.c"), Path(folder, "only_avx2.so")
            subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source], check=True)
            emulator = ["env", f"LD_PRELOAD={library}"]
        there, here = read(count, *emulator), read(count)
    for kind in here:
        compare(kind, here[kind], there[kind])


if __name__ == "__main__":
    if sys.argv[1:2] == ["--read"]:
        print(json.dumps(results(int(sys.argv[2]))))
    else:
        main(*sys.argv[1:])
