"""Perspective segments, summaries, profiles and change over time."""
