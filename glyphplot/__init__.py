"""Draw the rows of a table as small pictures: stars, spiders, pies, Chernoff faces and more.

Importing the package adds ``df.glyph`` to every DataFrame::

    import glyphplot as gp

    gp.load_dataset("mtcars").glyph.faces()
"""

import importlib.util
from typing import TYPE_CHECKING, Any

from . import accessor  # noqa: F401  (registers df.glyph)

if TYPE_CHECKING:
    from .public import *  # noqa: F403
else:

    def __getattr__(name: str) -> Any:
        # The import system asks for submodules here too, while the public names are still loading.
        is_name = name.isidentifier() and not name.startswith("_")
        is_public = is_name and not importlib.util.find_spec(f".{name}", __name__)
        if is_public or name == "__all__":
            return getattr(importlib.import_module(".public", __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __getattr__("__all__")
