"""The papers' experiments and baselines, and the scorers."""
