"""Text to sentences, frames and agents."""
