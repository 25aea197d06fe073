"""Lets a result ask `render/` to show it. These are the only imports that point back up."""

from typing import Any


class Shown:
    """A result that shows itself in a notebook."""

    def to_dict(self) -> dict[str, Any]:
        raise NotImplementedError

    def _displayed(self) -> dict[str, Any]:
        return self.to_dict()

    def _repr_html_(self) -> str:
        from whosays.render.pages import fragment

        return fragment(type(self).__name__.lower(), self._displayed())


class Reportable(Shown):
    """A reply, fresh or frozen, which can also be written to a file."""

    def to_html(self) -> str:
        """A report that stands alone: it loads nothing, and runs no script."""
        from whosays.render.pages import report

        return report(self._displayed())

    def to_csv(self) -> str:
        """A table with one row for each counted passage."""
        from whosays.render.answer_rows import to_csv

        return to_csv(self.to_dict())
