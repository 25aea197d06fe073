"""Learners of subjectivity clues."""
