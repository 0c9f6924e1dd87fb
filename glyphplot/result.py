"""``GlyphPlot``: a finished plot, its numbers, and the ways to save and explore it."""

import math
import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, Self

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.figure import Figure

from .arrays import Ints, MaybeNone
from .classify.result import Classification
from .drawing.collection import GlyphCollection
from .drawing.inks import distinct_colors
from .encoding.glyph_data import GlyphData
from .errors import GlyphError, check_choice, counted, noun_of
from .explore.html import NotebookPage, check_total, html_page
from .figure.guides import draw_shared_key
from .figure.page import page_figure
from .figure.saving import render, render_pages, savefig_options, saving_in, write
from .findings.clusters import Clustering
from .pipeline import Content
from .progress import progress
from .rows.rows import Rows
from .scales.spec import Spec
from .stats.summary import Summary, summary_of

if TYPE_CHECKING:
    import mplcursors
    from matplotlib.backends.backend_pdf import PdfPages

_MOST_PAGES = 1_000


class GlyphPlot:
    """A drawn plot: ``figure``, ``ax``, ``artist``, ``spec``, ``classification``, ``clustering``.

    The tables ``values``, ``positions``, ``colors`` and ``labels`` have the drawn rows, in the
    input's order and under its index.
    """

    def __init__(self, content: Content, ax: Axes, artist: GlyphCollection) -> None:
        self._content = content
        self.ax = ax
        self.artist = artist
        self.figure: Figure = ax.figure.figure
        self.spec: Spec = replace(content.data.frame.rows.spec, size=content.data.spec.size)
        self.classification: Classification | MaybeNone = content.data.frame.rows.classification
        self.clustering: Clustering | MaybeNone = content.data.frame.rows.clustering
        self.page = content.options.page or 1
        self.pages = content.arrangement.page_count

    def __repr__(self) -> str:
        page = f", page {self.page} of {self.pages}" if self.pages > 1 else ""
        glyphs = counted(len(self._data), "glyph" if self._data.is_summary else "row")
        what = f"{glyphs} by {counted(len(self.spec), 'feature')}"
        return f"<GlyphPlot: {noun_of(self.artist.shape)}, {what}{page}>"

    @property
    def summary(self) -> Summary | MaybeNone:
        """What the glyphs of all pages stand for, if that is many rows each; else ``None``."""
        frame = self._data.frame
        return summary_of(frame) if frame.is_summary else None

    @property
    def values(self) -> pd.DataFrame:
        """Each row's value from 0 to 1 for each mapped feature, or NaN."""
        values = self._rows.scaled(self._members()[0])
        return pd.DataFrame(values, self._index, pd.Index(list(self.spec)))

    @property
    def positions(self) -> pd.DataFrame:
        """The centre of each row's glyph, ``x`` and ``y``, in data coordinates."""
        glyphs = self._members()[1]
        return pd.DataFrame(np.asarray(self.artist.get_offsets())[glyphs], self._index, ["x", "y"])

    @property
    def colors(self) -> "pd.Series[str]":
        """Each row's colour as a hex string."""
        rows, glyphs = self._members()
        own = self._rows.colors[rows]
        if not (self._data.is_summary and own.varies):
            distinct, codes = distinct_colors(self.artist.glyph_colors(), glyphs)
        else:
            rgba = own.rgba() if own.numbers is None else self.artist.to_rgba(own.numbers)
            distinct, codes = distinct_colors(rgba, np.arange(len(rows)))
        texts = np.array([mpl.colors.to_hex(color) for color in distinct.tolist()], dtype=object)
        return pd.Series(texts[codes], self._index, name="color")

    @property
    def labels(self) -> "pd.Series[str]":
        """Each row's full label, whether or not there was room to show it."""
        names = self._rows.names[self._members()[0]]
        return pd.Series(names.texts(), self._index, name="label")

    def save(self, path: "str | os.PathLike[str] | IO[Any] | PdfPages", **options: Any) -> None:
        """Write the figure in the format of the file's ending, such as PNG, PDF, SVG or HTML.

        ``options`` are those of ``savefig``. Text stays text, PNG is at 200 dpi unless ``dpi`` says
        otherwise, and PDF and HTML have every page. A failure leaves an old file as it was.
        """
        target = Path(path).expanduser() if isinstance(path, str | os.PathLike) else path
        ending = target.suffix[1:] if isinstance(target, Path) else ""
        given = options.pop("format", None) or ending
        format = (given or mpl.rcParams["savefig.format"]).lower()
        check_choice("file format", format, ["html", *FigureCanvasBase.get_supported_filetypes()])
        if isinstance(target, Path) and not given:
            target = target.with_name(f"{target.name}.{format}")
        with saving_in(self._content.style):
            self.artist.refresh()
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

    def close(self) -> None:
        """Take the figure out of pyplot, which would keep it. ``with`` does this at its end."""
        import matplotlib.pyplot as plt

        plt.close(self.figure)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def draw_key(self, ax: Axes) -> None:
        """Draw the key and the legend in another Axes, for the panels on this spec to share."""
        draw_shared_key(self.artist, self._content.arrangement.key, ax)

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
        return self._rows.table.index[self._members()[0]]

    @property
    def _rows(self) -> Rows:
        return self._data.frame.rows

    def _members(self) -> tuple[Ints, Ints]:
        """The positions of the rows that are drawn, and each one's glyph."""
        return self._data.frame.members(self._data.ids)

    @property
    def _data(self) -> GlyphData:
        self.artist.refresh()
        return self.artist.data

    def _html(self) -> str:
        options, data = self._content.options, self._content.data
        title = self._content.title
        if options.page is not None:
            return html_page([self.figure], title)
        check_total(len(data), len(self.spec))
        return html_page(self._figures(), title)

    def _figures(self) -> Iterator[Figure]:
        if self.pages > _MOST_PAGES:
            per_page = math.ceil(len(self._content.data) / _MOST_PAGES)
            raise GlyphError(
                f"There are {self.pages:,} pages, and a file may have {_MOST_PAGES:,}. "
                f"Use per_page={per_page} or more, or draw one page as PNG or SVG."
            )
        for number in progress(range(1, self.pages + 1), "Drawing pages"):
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
        if "inline" in mpl.get_backend():
            self.close()
