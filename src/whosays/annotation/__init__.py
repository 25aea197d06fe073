"""Editing, reading and exporting layers."""
