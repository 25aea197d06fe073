"""The choices of `export`, apart from the code so that --help stays quick."""

FORMATS = ("jsonl", "csv", "mpqa", "gate", "brat", "brackets", "xml", "arff")
MPQA_VERSIONS = ("2.0", "3.0", "report")
