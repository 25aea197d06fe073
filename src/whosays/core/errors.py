"""Mistakes that a user can mend. Each message is one line: the cause, then the remedy."""


class WhosaysError(Exception):
    """The base of every error that whosays raises on purpose."""


class InputError(WhosaysError):
    """A file, text or question that cannot be read as given."""


class CollectionError(WhosaysError):
    """A collection that cannot be opened, or a change that it refuses."""


class ConflictError(CollectionError):
    """A save that would hide a newer one."""


class ModelError(WhosaysError):
    """A model that cannot be found, loaded or trained."""
