"""One parser for the tests of the research bench, since it is slow to load."""

from whosays.corpus.syntax import Parser

PARSER = Parser()
