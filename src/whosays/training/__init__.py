"""Trains and exports the bundled models. The only package that imports torch."""
