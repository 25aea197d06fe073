"""Files to documents and layers, and back."""
