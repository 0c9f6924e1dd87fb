"""``GlyphPlot``: a finished plot, its numbers, and the ways to save and explore it."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.figure import Figure

from .arrays import MaybeNone
from .classify.result import Classification
from .drawing.collection import GlyphCollection
from .drawing.inks import distinct_colors
from .drawing.shape import noun_of
from .errors import check_choice, counted
from .explore.html import NotebookPage, html_page
from .figure.guides import draw_shared_key
from .figure.page import page_figure
from .figure.pipeline import Content
from .figure.saving import render, render_pages, savefig_options, saving_in, write
from .tables.spec import Spec

if TYPE_CHECKING:
    import mplcursors
    from matplotlib.backends.backend_pdf import PdfPages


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

    def save(self, path: "str | os.PathLike[str] | IO[Any] | PdfPages", **options: Any) -> None:
        """Write the figure in the format of the file's ending, such as PNG, PDF, SVG or HTML.

        ``options`` are those of ``savefig``. Text stays text, PNG is at 200 dpi unless ``dpi`` says
        otherwise, and a PDF has every page. If drawing fails, an existing file is left as it was.
        """
        target: Any = Path(path).expanduser() if isinstance(path, str | os.PathLike) else path
        ending = target.suffix[1:] if isinstance(target, Path) else ""
        given = options.pop("format", None) or ending
        format = (given or mpl.rcParams["savefig.format"]).lower()
        check_choice("file format", format, ["html", *FigureCanvasBase.get_supported_filetypes()])
        if isinstance(target, Path) and not given:
            target = target.with_name(f"{target.name}.{format}")
        with saving_in(self._content.style):
            if hasattr(target, "savefig"):
                for figure in self._figures():
                    target.savefig(figure, **savefig_options("pdf", options))
                return
            if format == "html":
                content = self._html().encode()
            elif format == "pdf" and self.pages > 1:
                content = render_pages(self._figures(), savefig_options(format, options))
            else:
                content = render(self.figure, format, savefig_options(format, options))
        write(content, target)

    def draw_key(self, ax: Axes) -> None:
        """Draw the key and the legend in another Axes, for the panels on this spec to share."""
        draw_shared_key(self.artist, ax)

    def hover(self) -> "mplcursors.Cursor":
        """In a window, show the values of the row under the mouse. Needs the extra ``hover``."""
        from .explore.hover import hover

        return hover(self.artist)

    def interactive(self) -> NotebookPage:
        """The page that ``save("plot.html")`` writes, to show in a notebook."""
        with saving_in(self._content.style):
            page = NotebookPage(self._html(), self.figure)
        self._withdraw()
        return page

    @property
    def _index(self) -> pd.Index:
        data = self.artist.data
        return data.source.table.index[data.ids]

    def _html(self) -> str:
        return html_page(self.artist, self._content.options.title)

    def _figures(self) -> Iterator[Figure]:
        for number in range(1, self.pages + 1):
            yield self.figure if number == self.page else page_figure(self._content, number)

    def _display_(self) -> Figure:
        """What marimo shows."""
        return self.figure

    def _ipython_display_(self) -> None:
        import matplotlib.pyplot as plt
        from IPython.display import display

        if not hasattr(self.figure.canvas, "_repr_mimebundle_"):
            self._withdraw()
            display(self.figure)
        elif plt.fignum_exists(self.figure.number):
            # A widget backend then knows that it need not show the figure again.
            plt.figure(self.figure)
            plt.show()
        else:
            display(self.figure.canvas)

    def _withdraw(self) -> None:
        """Keep the inline backend from showing the figure when the cell ends."""
        import matplotlib.pyplot as plt

        if "inline" in mpl.get_backend():
            plt.close(self.figure)
