"""``GlyphPlot``: a finished plot, its numbers, and the ways to save and explore it."""

import contextlib
import os
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .arrays import MaybeNone
from .classify.result import Classification
from .drawing.collection import GlyphCollection
from .drawing.inks import distinct_colors
from .drawing.shape import noun_of
from .errors import check_choice, counted
from .explore.html import NotebookPage, html_page
from .figure.page import draw_key, page_figure
from .figure.pipeline import Content
from .figure.saving import TEXT_AS_TEXT, replacing, savefig_defaults
from .tables.spec import Spec

if TYPE_CHECKING:
    import mplcursors


class GlyphPlot:
    """A drawn plot: its ``figure``, ``ax``, ``artist``, ``spec`` and ``classification``.

    The tables ``values``, ``positions``, ``colors`` and ``labels`` have the drawn rows, in the
    input's order and under its index.
    """

    def __init__(self, content: Content, ax: Axes, artist: GlyphCollection) -> None:
        self._content = content
        self.ax = ax
        self.artist = artist
        self.figure: Figure = ax.figure.figure
        self.spec: Spec = content.data.source.spec
        self.classification: Classification | MaybeNone = content.data.source.classification
        self.page = content.options.page or 1
        self.pages = content.layout.page_count

    def __repr__(self) -> str:
        page = f", page {self.page} of {self.pages}" if self.pages > 1 else ""
        what = f"{counted(len(self.artist.data))} by {counted(len(self.spec), 'feature')}"
        return f"<GlyphPlot: {noun_of(self.artist.shape)}, {what}{page}>"

    @property
    def values(self) -> pd.DataFrame:
        """Each mapped feature's value from 0 to 1, or NaN."""
        columns = pd.Index(list(self.spec))
        return pd.DataFrame(self.artist.data.values, self._index, columns, copy=True)

    @property
    def positions(self) -> pd.DataFrame:
        """Each glyph's centre, ``x`` and ``y``, in data coordinates."""
        return pd.DataFrame(np.array(self.artist.get_offsets()), self._index, ["x", "y"])

    @property
    def colors(self) -> "pd.Series[str]":
        """Each glyph's colour as a hex string."""
        glyphs = np.arange(len(self.artist.data))
        distinct, codes = distinct_colors(self.artist.glyph_colors(), glyphs)
        texts = np.array([mpl.colors.to_hex(color) for color in distinct.tolist()], dtype=object)
        return pd.Series(texts[codes], self._index, name="color")

    @property
    def labels(self) -> "pd.Series[str]":
        """Each row's full label, whether or not there was room to show it."""
        return pd.Series(self.artist.data.names(), self._index, name="label")

    def save(self, path: str | os.PathLike[str] | IO[bytes], **savefig_options: Any) -> None:
        """Write the figure in the format of the file's ending, such as PNG, PDF, SVG or HTML.

        Text stays text, PNG is at 200 dpi unless ``dpi`` says otherwise, and a PDF has every page.
        If saving fails, an existing file is left as it was.
        """
        file = Path(path).expanduser() if isinstance(path, str | os.PathLike) else None
        given = savefig_options.pop("format", None) or (file and file.suffix[1:])
        format = (given or mpl.rcParams["savefig.format"]).lower()
        check_choice("file format", format, ["html", *self.figure.canvas.get_supported_filetypes()])
        if file and not given:
            file = file.with_name(f"{file.name}.{format}")
        options = {**savefig_defaults(format), **savefig_options}
        opened: Any = replacing(file) if file else contextlib.nullcontext(path)
        with opened as target, mpl.rc_context(TEXT_AS_TEXT):
            if format == "html":
                target.write(html_page(self.artist, self._content.options.title).encode())
            elif format == "pdf" and self.pages > 1:
                self._save_pages(target, options)
            else:
                self.figure.savefig(target, **options)

    def draw_key(self, ax: Axes) -> None:
        """Draw the key and the legend in another Axes, for several panels to share."""
        draw_key(self._content, self.artist, ax)

    def hover(self) -> "mplcursors.Cursor":
        """In a window, show the values of the row under the mouse. Needs the extra ``hover``."""
        from .explore.hover import hover

        return hover(self.artist)

    def interactive(self) -> NotebookPage:
        """The page that ``save("plot.html")`` writes, to show in a notebook."""
        with mpl.rc_context(TEXT_AS_TEXT):
            page = NotebookPage(html_page(self.artist, self._content.options.title), self.figure)
        self._withdraw()
        return page

    @property
    def _index(self) -> pd.Index:
        data = self.artist.data
        return data.source.table.index[data.ids]

    def _save_pages(self, target: IO[bytes], options: dict[str, Any]) -> None:
        from matplotlib.backends.backend_pdf import PdfPages

        del options["format"]
        with PdfPages(target, metadata=options.pop("metadata", None)) as pdf:
            for number in range(1, self.pages + 1):
                figure = self.figure if number == self.page else page_figure(self._content, number)
                pdf.savefig(figure, **options)

    def _ipython_display_(self) -> None:
        from IPython.display import display

        # Widget backends have shown the figure already.
        if self._withdraw() or not mpl.is_interactive():
            display(self.figure)

    def _withdraw(self) -> bool:
        """Keep the inline backend from showing the figure when the cell ends."""
        import matplotlib.pyplot as plt

        inline = "inline" in mpl.get_backend()
        if inline:
            plt.close(self.figure)
        return inline
