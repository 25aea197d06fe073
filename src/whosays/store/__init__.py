"""The SQLite file that holds a collection."""
