"""Trains the speaker model."""
