import gzip
import json

from whosays.pipeline.name_tagger import NameTagger
from whosays.pipeline.name_tokens import NameTokens
from whosays.training.names.recipe import train_names

JOBS = {"Mayor": "government", "Farmer": "individual", "Chairman": "organization"}


def test_the_trainer_writes_a_tagger_that_has_learned_its_labels(tmp_path):
    articles, rows = [], ["document\tanchor\tname\trole\taffiliation\tparty\tplace\ttype\tcountry"]
    for number, job in enumerate([*JOBS] * 8):
        end = len(job)
        articles.append({"id": f"d{number}", "text": f"{job} Ann Lee spoke in Peru of Chile."})
        rows.append(f"d{number}\t{end + 5}\t{end + 1}-{end + 8}\t0-{end}\t\t\t\t{JOBS[job]}\tPE")
    (tmp_path / "names.tsv").write_text("\n".join(rows))
    (tmp_path / "news.jsonl.gz").write_bytes(
        gzip.compress("\n".join(map(json.dumps, articles)).encode())
    )
    train_names(tmp_path, tmp_path, 3, tmp_path)
    tags = NameTagger(tmp_path).tags(NameTokens("Mayor Tom Hill spoke in Peru."), 2)
    assert (tags.names, tags.roles) == ([range(1, 3)], [range(1)])
