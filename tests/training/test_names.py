import gzip
import json

from whosays.pipeline.name_tagger import NameTagger
from whosays.pipeline.name_tokens import NameTokens
from whosays.pipeline.party_links import party_links, probability
from whosays.training.names.parties import distant_links, fit_party_links, read_links
from whosays.training.names.recipe import train_names

JOBS = {"Mayor": "government", "Farmer": "individual", "Chairman": "organization"}


def test_the_trainer_writes_a_tagger_that_has_learned_its_labels(tmp_path):
    articles, rows = [], ["document\tanchor\tname\trole\taffiliation\tparty\tplace\ttype\tcountry"]
    for number, job in enumerate([*JOBS] * 8):
        end = len(job)
        articles.append({"id": f"d{number}", "text": f"{job} Ann Lee spoke in Peru of Chile."})
        rows.append(f"d{number}\t{end + 5}\t{end + 1}-{end + 8}\t0-{end}\t\t\t\t{JOBS[job]}\tPE")
    (tmp_path / "names.tsv").write_text("\n".join(rows))
    for empty in ("name-types.tsv", "party-links.tsv"):
        (tmp_path / empty).write_text("document")
    (tmp_path / "news.jsonl.gz").write_bytes(
        gzip.compress("\n".join(map(json.dumps, articles)).encode())
    )
    train_names(tmp_path, tmp_path, 3, tmp_path)
    tags = NameTagger(tmp_path).tags(NameTokens("Mayor Tom Hill spoke in Peru."), 2)
    assert (tags.names, tags.roles) == ([range(1, 3)], [range(1)])


def test_party_links_are_learned_from_tags_and_labels(tmp_path):
    joined, fought = "Ann Lee led her fellow Democrats.", "Ann Lee fought against the Republicans."
    tagged = f"Sen. Ann Lee (D-Ohio) left.\n\n{joined}\n\n{fought}\n\nThe GOP won."
    distant = distant_links({str(number): tagged for number in range(9)})
    assert {one.is_theirs for one in distant} == {True, False}
    texts = {f"d{number}": (fought, joined)[number % 2] for number in range(20)}
    rows = [
        f"{name}\t0-7\t4\t{text.rindex(' ') + 1}\t{text == joined:d}\tmodel"
        for name, text in texts.items()
    ]
    labels = tmp_path / "links.tsv"
    labels.write_text("\n".join(["document\tname\tsurname\tparty\tis_theirs\tby", *rows]))
    weights, scores = fit_party_links(distant, read_links(labels, texts))
    assert scores["labelled"] == 10
    [own], [other] = (
        party_links(NameTokens(text), ["Tom", "Hill"])
        for text in (
            "Tom Hill led her fellow Republicans.",
            "Tom Hill fought against the Democrats.",
        )
    )
    assert probability(own.features, weights) > 0.9 > 0.1 > probability(other.features, weights)
