"""The figure as one self-contained web page."""

import html
import io
import json
import string
from importlib.resources import files
from typing import Any

from matplotlib.figure import Figure

from ..drawing.collection import GlyphCollection
from ..errors import GlyphError
from ..glyphs.spider.collection import WebCollection
from .tooltips import tooltip

MAX_ROWS = 5_000
MAX_VALUES = 250_000


def html_page(artist: GlyphCollection, title: str | None) -> str:
    count, width = artist.data.values.shape
    if count > MAX_ROWS or count * width > MAX_VALUES:
        raise GlyphError(
            f"A page holds at most {MAX_ROWS:,} glyphs and {MAX_VALUES:,} values, but this plot "
            f"has {count:,} by {width:,}. Use per_page= or rows=, or save it as PNG or PDF."
        )
    about = [tooltip(artist, glyph) for glyph in range(count)]
    colors = artist.data.colors
    data = {
        "names": [name for name, _ in about[0]],
        "values": [[value for _, value in pairs] for pairs in about],
        "labels": artist.data.names(),
        "classes": None if colors.codes is None or not colors.names else colors.codes.tolist(),
        "outlines": isinstance(artist, WebCollection),
    }

    assets = files(__package__)
    return string.Template((assets / "page.html").read_text("utf-8")).substitute(
        title=html.escape(str(title or "Glyph plot")),
        style=(assets / "page.css").read_text("utf-8"),
        script=(assets / "page.js").read_text("utf-8"),
        svg=_svg(artist),
        # Without a "<", no label can close the script element or open a comment.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    )


def _svg(artist: GlyphCollection) -> str:
    figure: Any = artist.figure
    buffer = io.StringIO()
    artist.group_id_prefix = "row-"
    try:
        no_metadata = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        figure.figure.savefig(buffer, format="svg", metadata=no_metadata)
    finally:
        artist.group_id_prefix = ""
    text = buffer.getvalue()
    return text[text.index("<svg") :]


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
