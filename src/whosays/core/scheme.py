"""The names in a layer that people made, or that came with a corpus.

Frames are kept in MPQA 2.0's terms, and the rest in those of Wiebe and others' study of
evaluative and speculative language. Every feature's value is a string, and a list is
comma-separated.
"""

MANUAL = "manual/"  # an annotator's layer is this and their name
OFFICIAL = f"{MANUAL}official"
MPQA = f"{MANUAL}gateman"  # starts the name of the layer of frames in an MPQA database
MODEL = "model"  # short for the present model's layer

AGENT, ATTITUDE, TARGET = "agent", "attitude", "target"
FRAME_KINDS = ("direct-subjective", "objective-speech-event", "expressive-subjectivity")

# Has "types" (such as "u,e-") and "strengths" (such as "2,3"), one for each type.
ELEMENT = "subjective-element"
ELEMENT_TYPES = ("e+", "e-", "e?", "u", "o")
STRENGTHS = ("1", "2", "3")
FLAME_ELEMENT = "flame-element"

# Spans the whole text. Each label that was judged is a feature, "true" or "false".
DOCUMENT = "document"
DOCUMENT_LABELS = ("flame", "opinion-piece")
