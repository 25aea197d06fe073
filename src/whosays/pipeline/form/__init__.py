"""What the form of a document says before any model reads it: who speaks, and what is no prose."""
