"""Figures as one self-contained web page."""

import html
import json
import re
import string
from collections.abc import Iterable
from importlib.resources import files

from matplotlib.colors import to_hex, to_rgba
from matplotlib.figure import Figure

from ..errors import GlyphError
from .panel import Description
from .sheet import draw_sheet, panels_of

# Of each page of a plot, and of all its pages, as multiples of these.
MAX_GLYPHS = 5_000
MAX_VALUES = 250_000
_FULL_PAGES = 5
# Each script may import those before it.
_SCRIPTS = (
    "model", "geometry", "ticks", "overlay", "camera", "tooltip", "pins", "sorting", "sheets",
    "filter", "keyboard", "pointer", "main",
)  # fmt: skip
_IMPORTS_AND_EXPORTS = re.compile(r"^(?:import [^;]*;\n|export )", re.MULTILINE)


def check_total(count: int, width: int) -> None:
    """Refuse a plot whose pages are too many for one file, before any is drawn."""
    _check(count, count * width, _FULL_PAGES, "An HTML file", "per_page= with page=")


def html_page(figures: Iterable[Figure], title: str | None) -> str:
    sheets: list[str] = []
    described: list[Description] = []
    first_id = 0
    for figure in figures:
        panels = panels_of(figure)
        if not panels:
            raise GlyphError("The glyphs have been removed from their figure.")
        count = sum(len(panel.data) for panel in panels)
        _check(
            count,
            sum(len(panel.data) * len(panel.data.frame.center) for panel in panels),
            1,
            "A page",
            "per_page=",
        )
        svg, found = draw_sheet(figure, panels, first_id)
        described += [{"sheet": len(sheets), **each} for each in found]
        first_id += sum(len(panel.data) for panel in panels)
        sheets.append(f'<div class="sheet">{svg}</div>')
    paper = to_rgba(figure.get_facecolor())
    ink = panels[0].style.text_color
    is_dark = sum(to_rgba(ink)[:3]) > 1.5

    assets = files(__package__) / "page"
    scripts = "\n".join((assets / f"{name}.js").read_text("utf-8") for name in _SCRIPTS)
    return string.Template((assets / "page.html").read_text("utf-8")).substitute(
        title=html.escape(str(title or "Glyph plot")),
        paper=to_hex(paper) if paper[3] else "Canvas",
        ink=to_hex(ink),
        scheme="dark" if is_dark else "light",
        style=(assets / "page.css").read_text("utf-8"),
        script=_IMPORTS_AND_EXPORTS.sub("", scripts),
        sheets="".join(sheets),
        # Without a "<", no label can close the script element or open a comment.
        data=json.dumps(described, separators=(",", ":"), allow_nan=False).replace("<", "\\u003c"),
    )


def _check(count: int, values: int, pages: int, what: str, advice: str) -> None:
    if count > pages * MAX_GLYPHS or values > pages * MAX_VALUES:
        raise GlyphError(
            f"{what} holds at most {pages * MAX_GLYPHS:,} glyphs and {pages * MAX_VALUES:,} "
            f"values, but this has {count:,} and {values:,}. Use by=, rows= or {advice}, "
            "or save it as PNG or PDF."
        )


class NotebookPage:
    """A page in a frame of its own, so that two in one notebook share nothing."""

    def __init__(self, page: str, figure: Figure) -> None:
        self.page = page
        self._inches = figure.get_size_inches()

    def _repr_html_(self) -> str:
        height = round(min(self._inches[1] * 96, 720)) + 70
        return (
            f'<iframe sandbox="allow-scripts" title="Glyph plot" srcdoc="{html.escape(self.page)}" '
            f'style="width: 100%; height: {height}px; border: 0"></iframe>'
        )
