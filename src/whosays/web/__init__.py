"""The local app: a thin shell over the public API."""
