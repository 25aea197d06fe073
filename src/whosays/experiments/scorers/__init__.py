"""The scorers behind the published figures, which `evaluate --benchmark` runs."""
