"""The attitude model: what a holder thinks of a target."""
