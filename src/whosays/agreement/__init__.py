"""Agreement between annotators, and studies of a corpus."""
