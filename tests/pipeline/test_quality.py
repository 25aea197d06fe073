"""Floors on a slice of real data, a few points under the shipped models' own figures."""


def test_frames(data, empty):
    quarter = (data / "mpqa-splits/dev.txt").read_text().split()[::4]
    figures = empty.benchmark("frames", data, documents=quarter).figures
    floors = {"on": 83, "direct": 78, "expressive": 65, "holder": 68, "source": 80, "chain": 76}
    assert {name: figures[name] for name in floors if figures[name] < floors[name]} == {}


def test_stance(data, empty, tmp_path):
    empty.add(data / "mpqa-2.0")
    first = (data / "procon/questions.jsonl").read_text().splitlines()[0]
    (tmp_path / "key.jsonl").write_text(first)
    [report] = empty.evaluate(tmp_path / "key.jsonl", depth=40)
    figures = report["answers"]  # recall is of the whole key, though only a sample is read
    floors = {"precision": 0.9, "recall": 0.35, "f1": 0.51}
    assert {name: figures[name] for name in floors if figures[name] < floors[name]} == {}
