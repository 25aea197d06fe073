"""Loads a pretrained encoder, cut down to the tokens that English news uses."""

import json
import math
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from safetensors.torch import load_file
from tokenizers import Tokenizer

from whosays.models.hub import locate
from whosays.models.tokens import token_ids
from whosays.training.encoder import Encoder

VOCABULARY = 32_000


def load_pretrained(name: str, texts: Iterable[str]) -> tuple[Encoder, Tokenizer]:
    folder = locate(name, ["tokenizer.json", "model.safetensors"])
    kept, tokenizer = _pruned(folder / "tokenizer.json", texts)
    return Encoder(load_file(folder / "model.safetensors"), kept), tokenizer


def _pruned(path: Path, texts: Iterable[str]) -> tuple[list[int], Tokenizer]:
    whole = Tokenizer.from_file(str(path))
    counts = Counter(token for text in texts for token in token_ids(whole, text))
    total = max(1, counts.total())
    description = json.loads(whole.to_str())
    tokens = description["model"]["vocab"]

    def worth(index: int) -> float:
        token, log_share = tokens[index]
        letters = token.lstrip("▁")
        if index < 4 or (len(letters) <= 1 and letters < "\u0250"):
            return math.inf  # markers, and enough single letters to spell any Latin word
        if log_share == 0:
            return 0  # byte fallbacks and reserved slots
        # The pretraining share keeps words that these texts happen to lack.
        return counts[index] / total + math.exp(log_share)

    kept = sorted(sorted(range(len(tokens)), key=worth, reverse=True)[:VOCABULARY])
    description["model"] |= {"vocab": [tokens[i] for i in kept], "byte_fallback": False}
    # Without added tokens, a "[SEP]" in someone's text is only text.
    for marker in description["model"]["vocab"][:4]:
        marker[0] = f" {marker[0]}"
    description |= {"added_tokens": [], "post_processor": None, "padding": None, "truncation": None}
    return kept, Tokenizer.from_str(json.dumps(description))
