"""One document to its analysis, mentions and statements, with no database."""
