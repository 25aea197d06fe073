"""What the readers' tests share."""

from whosays.formats.intake import Intake
from whosays.formats.tables.columns import Choices


def read(path, content=None, **choices):
    """Writes the file if given its content. Gives its documents, and the intake with its skips."""
    if content is not None:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    intake = Intake([path], Choices(**choices))
    return [entry.document for entry in intake], intake


def documents(path, content=None, **choices):
    found, intake = read(path, content, **choices)
    assert intake.skips == []
    return found


def texts(path, content=None, **choices):
    return [document.text for document in documents(path, content, **choices)]


def failure(path, content=None, **choices):
    [failed] = [skip for skip in read(path, content, **choices)[1].skips if skip.failed]
    return str(failed)


def described(document):
    return document.title, document.date, document.outlet, document.author
