"""Trains the document model."""
