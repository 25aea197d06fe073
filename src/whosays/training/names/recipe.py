"""Trains the name tagger, and scores it on the held-out articles."""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from safetensors.numpy import save_file
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from whosays.core.errors import InputError
from whosays.pipeline.geography import LIKELY, Geography
from whosays.pipeline.name_features import NameFeatures, country_features, description_features
from whosays.pipeline.name_tagger import TYPES, NameTagger
from whosays.pipeline.name_tokens import Tags
from whosays.pipeline.persons import Persons
from whosays.training.names.chain import fit_chain
from whosays.training.names.labels import COLUMNS, LabelledName, read_examples
from whosays.training.names.parties import distant_links, fit_party_links, read_links
from whosays.training.names.usages import word_usages
from whosays.training.stance.data import json_lines

EPOCHS = 12
_TYPE_C, _COUNTRY_C = 1.5, 0.7


def train_names(data: Path, labels: Path, epochs: int | None, folder: Path) -> None:
    key = data / "speakers.jsonl"
    keyed = key.read_text("utf-8").splitlines() if key.exists() else []
    evaluated = {json.loads(line)["document"] for line in keyed}
    news = json_lines(data / "news.jsonl.gz")
    texts = {one["id"]: one["text"] for one in news if one["id"] not in evaluated}
    if not (examples := read_examples(labels / "names.tsv", texts)):
        raise InputError(f"{data / 'news.jsonl.gz'} has none of the articles of names.tsv")
    typed = read_examples(labels / "name-types.tsv", texts)
    fit(examples, typed, word_usages(list(texts.values())[::2]), epochs or EPOCHS, folder)
    figures = scores(NameTagger(folder), [one for one in examples if one.is_held_out])
    if links := read_links(labels / "party-links.tsv", texts):
        weights, figures["linked party"] = fit_party_links(distant_links(texts), links)
        (folder / "parties.json").write_text(json.dumps(weights, separators=(",", ":")))
    (folder / "scores.json").write_text(json.dumps(figures, indent=1) + "\n")


def fit(
    examples: Sequence[LabelledName],
    typed: Sequence[LabelledName],
    usages: Mapping[str, str],
    epochs: int,
    folder: Path,
) -> None:
    """Of `typed`, only the type was labelled: the spans are an earlier tagger's."""
    features, training = NameFeatures(usages), [one for one in examples if not one.is_held_out]
    names, weights = fit_chain(training, features, epochs)
    save_file(weights, folder / "tagger.safetensors")
    types = [
        (_described(features, one, one.tags), TYPES.index(one.type))
        for one in (*examples, *typed)
        if one.type and not one.is_held_out
    ]
    countries = [
        (own, int(code == one.country))
        for one in training
        if one.country and not one.tags.homes
        for code, own in _candidates(features, one, one.tags).items()
    ]
    words = defaultdict(list)
    for word, usage in sorted(usages.items()):
        words[usage].append(word)
    settings = {
        "features": names,
        "usages": {usage: " ".join(own) for usage, own in words.items()},
        "types": _regression(types, _TYPE_C),
        "countries": _regression(countries, _COUNTRY_C),
    }
    (folder / "settings.json").write_text(json.dumps(settings, separators=(",", ":")))


def _described(features: NameFeatures, one: LabelledName, tags: Tags) -> list[str]:
    return description_features(features, one.tokens, tags.roles, tags.affiliations)


def _candidates(features: NameFeatures, one: LabelledName, tags: Tags) -> dict[str, list[str]]:
    words = country_features(features, one.tokens, tags)
    return Geography(one.tokens).candidates(one.anchor, words, bool(tags.names))


def _regression(rows: Sequence[tuple[list[str], int]], c: float) -> dict[str, list[float]]:
    vectorizer = DictVectorizer()
    inputs = vectorizer.fit_transform([dict.fromkeys(names, 1) for names, _ in rows])
    model = LogisticRegression(C=c, fit_intercept=False, max_iter=500)
    model.fit(inputs, [target for _, target in rows])
    return dict(zip(vectorizer.feature_names_, model.coef_.T.round(3).tolist(), strict=True))


def scores(tagger: NameTagger, examples: Sequence[LabelledName]) -> dict[str, dict[str, float]]:
    """Precision and recall in percent. A span is right only if both of its ends are."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)

    def count(field: str, found: Sequence[object], wanted: Sequence[object]) -> None:
        right = len(set(found) & set(wanted))
        counts[field].update(right=right, found=len(found), wanted=len(wanted))

    for one in examples:
        naming = Persons(one.tokens, tagger).naming(one.anchor)
        tags = naming.tags if naming else tagger.tags(one.tokens, one.anchor)._replace(names=[])
        for column, found, wanted in zip(COLUMNS, tags, one.tags, strict=True):
            count(column, found, wanted)
        if one.type:
            types = tagger.types(_described(tagger.features, one, tags))
            count("type", [max(types, key=types.__getitem__)], [one.type])
        country = [one.country] * (one.country != "none")
        if one.country and (stated := Geography(one.tokens).stated(tags.homes)):
            count("stated country", stated[:1], country)
        elif one.country:
            candidates = _candidates(tagger.features, one, tags).items()
            likely = [code for code, own in candidates if tagger.belonging(own) > LIKELY]
            count("unstated country", likely[:1], country)
    return {
        field: {
            "precision": round(100 * own["right"] / max(1, own["found"]), 1),
            "recall": round(100 * own["right"] / max(1, own["wanted"]), 1),
            "labelled": own["wanted"],
        }
        for field, own in counts.items()
    }
