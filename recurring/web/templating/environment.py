"""Jinja's environment, as the pages use it."""

from collections.abc import MutableMapping
from typing import Any

from flask.templating import Environment


class PageEnvironment(Environment):
    """Gives each template a plain copy of the globals, which must all be set before it loads.

    Jinja's own is a ChainMap, which it searches for every global at each `import`. That is a tenth
    of the time that Today takes.
    """

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        return dict(super().make_globals(d))
