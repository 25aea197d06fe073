"""Retrieve, judge stance, and tally."""
