"""Saved pages, feeds and web archives."""
