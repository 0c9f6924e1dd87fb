"""Whether a plot has room for its descriptions and reasons. Lengths are in points."""

from dataclasses import replace

from ..arrangements.captions import CAPTION_WIDTHS
from ..arrangements.portraits import MOST_PORTRAITS
from ..errors import GlyphError
from ..pipeline import Content
from ..stats.words import NO_WORDS
from .page import Page, tried_page

# Words may shrink a glyph to the first size, or by a share if it was small. On request, further.
_LARGE_ENOUGH = 36.0
_LEAST_KEPT = 0.7
_SMALLEST_ON_REQUEST = 5.0
# In font sizes: the captions of a few groups are narrowed to make their glyphs this large.
_LARGE_GROUP = 11.0
# They may make a figure of a given width as tall as a page, in inches.
_TALLEST = 9.7
_MOST_ON_WIDE_CAPTIONS = 12
# The most entries of a list beside the plot, unasked and on request.
_MOST_LISTED = 12
_MOST_LISTED_ON_REQUEST = 40


def with_words_that_fit(content: Content) -> Content:
    """The first form that has room: the arrangement's own, then narrower captions, then none."""
    options = content.options
    if options.ax or options.figsize:
        for leaner in content.arrangement.leaner_forms(content.glyphs):
            if _has_room(content):
                return content
            content = replace(content, glyphs=leaner)
    words = content.glyphs.words
    if not words and content.data.frame.outliers is None:
        return content
    plain = replace(content, glyphs=content.glyphs._replace(words=NO_WORDS, caption_width=0))
    entries = len(content.arrangement.entries)
    if options.describe and entries > _MOST_LISTED_ON_REQUEST:
        raise GlyphError(
            f"describe lists at most {_MOST_LISTED_ON_REQUEST} entries beside a plot, not "
            f"{entries:,}. Choose fewer with rows=, or draw them in a grid."
        )
    if not options.describe and entries > _MOST_LISTED:
        return plain
    widths = CAPTION_WIDTHS if words.glyphs else CAPTION_WIDTHS[:1]
    if options.on_a_page(len(words.glyphs)) > _MOST_ON_WIDE_CAPTIONS:
        widths = widths[1:]
    worded = [_with_captions_of(content, width) for width in widths]
    if options.ax is None and options.figsize is None:
        return worded[0]
    return _roomiest(worded, plain)


def _has_room(content: Content) -> bool:
    page = _tried(content)
    return bool(page and page.is_legible(content.style) and not page.split.fit.is_cramped)


def _with_captions_of(content: Content, width: float) -> Content:
    """A copy would have to be arranged again."""
    if width == content.glyphs.caption_width:
        return content
    return replace(content, glyphs=content.glyphs._replace(caption_width=width))


def _roomiest(worded: list[Content], plain: Content) -> Content:
    """The first in which all is large enough; else the best, unless its words cost too much."""
    frame = plain.data.frame
    are_few = frame.is_summary and len(frame.index) <= MOST_PORTRAITS
    wanted = _LARGE_GROUP * plain.style.fontsize if are_few else _LARGE_ENOUGH
    legible = []
    for content in worded:
        page = _tried(content)
        if page and page.is_legible(content.style):
            if _worth(page, wanted) >= wanted:
                return content
            legible.append((page, content))
    page, best = max(legible, key=lambda pair: _worth(pair[0], wanted), default=(None, plain))
    worth = _worth(page) if page else 0
    if plain.options.describe:
        if worth < _SMALLEST_ON_REQUEST:
            raise GlyphError(
                "describe needs more room than this. Give the plot more, or fewer rows."
            )
        return best
    without = _tried(plain)
    return best if without and worth >= _LEAST_KEPT * _worth(without) else plain


def _worth(page: Page, enough: float = _LARGE_ENOUGH) -> float:
    """The size of a glyph, up to what is enough, and less if the figure outgrows a page."""
    too_tall = max(page.inches[1] / _TALLEST, 1)
    return min(page.split.fit.glyph_size, enough) / too_tall


def _tried(content: Content) -> Page | None:
    """``None`` if the glyphs cannot be placed. The plot that is drawn in the end says why."""
    try:
        return tried_page(content, content.options.page or 1, content.options.ax)
    except GlyphError:
        return None
