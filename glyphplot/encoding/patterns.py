"""Hatches and dashes, which tell classes apart without colour."""

from dataclasses import replace

from matplotlib.collections import LineCollection

from ..errors import GlyphError, quoted, unknown
from ..mpl_private import dash_patterns
from ..options import Options
from ..rows.colors import Colors, Dashes
from ..scales.palette import is_print
from ..tables.formatting import text_of

_PRINT_HATCHES = (None, "/////", ".....", "\\\\\\\\\\", "xxxx", "-----", "|||||", "+++")
# In line widths.
_PRINT_DASHES = (
    None, (4, 2), (1, 1.5), (6, 1.5, 1, 1.5), (2, 2), (9, 2), (1, 3), (3, 1, 1, 1, 1, 1),
)  # fmt: skip


def with_patterns(colors: Colors, options: Options, has_fill: bool) -> Colors:
    """A pattern for each class, if the options ask."""
    classes = len(colors.swatches) - 1
    if is_print(options.palette) and colors.codes is not None:
        if has_fill:
            colors = replace(colors, hatches=(*_PRINT_HATCHES[:classes], None))
        else:
            colors = replace(colors, dashes=(*_PRINT_DASHES[:classes], None))
    if not isinstance(options.linestyle, dict):
        return colors
    given = {text_of(name).strip(): style for name, style in options.linestyle.items()}
    if given and not colors.names:
        raise GlyphError("linestyle is a dict, but there are no classes. Give color as well.")
    for name in given:
        if name not in colors.names:
            raise unknown("class", name, colors.names)
    dashes = [dashes_of(given.get(name, "-")) for name in colors.names]
    return replace(colors, dashes=(*dashes, None))


def dashes_of(linestyle: object) -> Dashes:
    """A matplotlib line style as lengths on and off, in line widths."""
    try:
        [pattern] = dash_patterns(LineCollection([], linewidths=1, linestyles=linestyle))
    except (TypeError, ValueError):
        raise GlyphError(f"linestyle {quoted(linestyle)} is not one of matplotlib's.") from None
    return tuple(pattern) if pattern else None
