"""The settings that the commands and the Python calls share. Quick to import."""

ELEMENTS, SENTENCES, DOCUMENTS = UNITS = ("elements", "sentences", "documents")
CLASSES = ("adj", "verb", "noun", "adverb")
BREAKDOWNS = ("type", "clue")

DEPTH = 3000  # documents
TOP = 1000  # clues
ROUNDS = 20
SETS = 4
MIN_VALIDATION_FREQUENCY = 100
MIN_COLLOCATION_COUNT = 3
SIMILAR_WORDS = 20
