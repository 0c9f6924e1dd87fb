"""Saving: everything is drawn into memory first, so that a failure harms no file."""

import contextlib
import io
import tempfile
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, Literal

import matplotlib as mpl
from matplotlib.cbook import file_requires_unicode
from matplotlib.figure import Figure

from ..arguments import Keywords
from ..drawing.style import Style
from ..errors import GlyphError

if TYPE_CHECKING:
    from matplotlib.typing import RcKeyType

# Text stays text. Journals refuse the Type 3 fonts that matplotlib would embed.
_TEXT_AS_TEXT: "dict[RcKeyType, object]" = {
    "svg.fonttype": "none",
    "pdf.fonttype": 42,
    "ps.fonttype": 42,
}
# After saving a figure that has no layout engine, matplotlib gives it the one that these ask for.
_NO_NEW_LAYOUT: "dict[RcKeyType, object]" = {
    "figure.constrained_layout.use": False,
    "figure.autolayout": False,
}
_PRINT_DPI = 200
# Pillow's usual level takes up to twice as long, for a file that is about a third smaller.
_FASTEST_PNG = {"compress_level": 1}
_MOST_PIXELS = 250_000_000
_VECTOR_FORMATS = ("pdf", "svg", "svgz", "ps", "eps", "pgf")
# rcParams are global, so two threads that each restore them would leave them changed.
_RC_LOCK = threading.RLock()


@contextlib.contextmanager
def saving_in(style: Style) -> Iterator[None]:
    """The rcParams of the time when a plot was made, with text kept as text."""
    with _RC_LOCK, mpl.rc_context({**style.changed_rc(), **_TEXT_AS_TEXT, **_NO_NEW_LAYOUT}):
        yield


def savefig_options(format: str, given: Keywords) -> Keywords:
    options: Keywords = {}
    if mpl.rcParams["savefig.dpi"] == "figure":
        options["dpi"] = _PRINT_DPI
    if format == "png" and "backend" not in given:
        # An interactive canvas, such as cairo's, may not take Pillow's options.
        options |= {"backend": "agg", "pil_kwargs": _FASTEST_PNG}
    return options | given


def render(figure: Figure, format: str, options: Keywords) -> bytes:
    if format not in _VECTOR_FORMATS:
        _check_pixels(figure, options.get("dpi") or mpl.rcParams["savefig.dpi"])
    buffer = io.BytesIO()
    figure.savefig(buffer, format=format, **options)
    return buffer.getvalue()


def _check_pixels(figure: Figure, dpi: float | Literal["figure"]) -> None:
    width, height = figure.get_size_inches()
    most = (_MOST_PIXELS / (width * height)) ** 0.5
    if (figure.dpi if dpi == "figure" else dpi) > most:
        raise GlyphError(
            f"{width:g} by {height:g} inches at {dpi} dpi is more than {_MOST_PIXELS:,} pixels. "
            f"Save it with dpi={int(most)} or less, or as PDF."
        )


def render_pages(figures: Iterable[Figure], options: Keywords) -> bytes:
    from matplotlib.backends.backend_pdf import PdfPages

    buffer = io.BytesIO()
    with PdfPages(buffer, metadata=options.pop("metadata", None)) as pdf:
        for figure in figures:
            pdf.savefig(figure, **options)
    return buffer.getvalue()


def write(content: bytes, target: Path | IO[Any]) -> None:
    if not isinstance(target, Path):
        target.write(content.decode() if file_requires_unicode(target) else content)
        return
    if target.is_file() or not target.exists():
        _check_space(content, target.resolve().parent)
    target.write_bytes(content)


def _check_space(content: bytes, folder: Path) -> None:
    """A full disk fails here, before the old file is touched.

    Moving this copy into its place would cut the file's hard links, and change its owner.
    """
    # The real write will report these, if they hold for it too.
    ignored = contextlib.suppress(PermissionError, FileNotFoundError)
    with ignored, tempfile.TemporaryFile(dir=folder) as trial:
        trial.write(content)
        trial.flush()
