"""Files that hold prose: text, Word, PDF and mail."""
