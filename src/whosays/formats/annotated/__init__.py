"""Annotations in other tools' formats."""
