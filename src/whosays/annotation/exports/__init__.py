"""A collection's documents and layers, written for other tools."""
