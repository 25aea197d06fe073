"""Lets a language model that the user names check what the stance model found."""
