"""Trains the frame model."""
