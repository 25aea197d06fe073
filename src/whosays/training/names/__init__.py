"""Trains the name tagger, and builds the word lists that it reads."""
