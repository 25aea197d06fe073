"""Lets a result show itself in a notebook."""

from typing import Any


class Shown:
    def to_dict(self) -> dict[str, Any]:
        raise NotImplementedError

    def _displayed(self) -> dict[str, Any]:
        return self.to_dict()

    def _repr_html_(self) -> str:
        from whosays.render.pages import fragment

        return fragment(type(self).__name__.lower(), self._displayed())
