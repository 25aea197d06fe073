"""Word-level F1 of the article text taken from saved pages.

python benchmarks/web_pages.py DATA/exports/web-pages
"""

import json
import re
import sys
from collections import Counter
from pathlib import Path
from statistics import mean

from whosays.formats.intake import Intake


def words(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w+", text.lower()))


def page_scores(folder: Path) -> dict[str, float]:
    scores = {}
    for name, page in json.loads((folder / "expected.json").read_text("utf-8")).items():
        wanted = words(page["articleBody"])
        found = words(" ".join(e.document.text for e in Intake([folder / f"{name}.html.gz"])))
        scores[name] = 2 * (wanted & found).total() / (wanted.total() + found.total())
    return scores


if __name__ == "__main__":
    scores = page_scores(Path(sys.argv[1]))
    print(f"{len(scores)} pages, mean F1 {mean(scores.values()):.3f}")
    for name in sorted(scores, key=scores.__getitem__)[:5]:
        print(f"{name} {scores[name]:.3f}")
