"""People's annotation layers: drafts, saves and comparisons."""
