"""Descriptions and reasons, wrapped to stand under glyphs. Widths are in font sizes."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ..drawing.sizing import CaptionedSize, Labels
from ..drawing.style import Style
from ..drawing.text.fonts import Font
from ..findings.descriptions import Phrases, as_text
from ..options import Options
from .base import Glyphs

# The widths that are tried, from the one that keeps most phrases on a line.
CAPTION_WIDTHS: tuple[float, ...] = (24.0, 18.0, 12.5)
_GAP = 1.3
# Before the values of a description, before what is usual, or before the rows that it is usual for.
_BEST_BREAKS = re.compile(r" (?=\([^()]*\)$|usually |against |in only |in similar |for )")


class Captions(NamedTuple):
    """Each glyph's text by its id, the most lines that one has, and the width that a cell needs."""

    texts: Mapping[int, str]
    lines: int
    width: float

    def sizing(self, aspect: float, options: Options, style: Style) -> CaptionedSize:
        return CaptionedSize(
            aspect=aspect,
            labelled=True,
            text_scale=style.text_scale,
            label_width=self.width,
            largest=options.point_size,
        )


def captions_for(glyphs: Glyphs, style: Style) -> Captions | None:
    data, width, phrases = glyphs.data, glyphs.caption_width, glyphs.words.glyphs
    texts = {glyph: wrapped(own, style.font, width) for glyph, own in phrases.items() if own}
    if not texts:
        return None
    widest = max(style.font.width(text, 1) for text in [*texts.values(), *data.details(roomy=True)])
    lines = max(text.count("\n") + 1 for text in texts.values())
    return Captions(texts, lines, widest + _GAP)


def wrapped(phrases: Phrases, font: Font, width: float) -> str:
    """Each phrase starts a line. A long name may be shortened, and the values are kept together."""
    lines = []
    for phrase in phrases:
        pieces = [phrase]
        if font.width(phrase, 1) > width:
            breaks = _BEST_BREAKS.finditer(phrase)
            choices = [[phrase[: each.start()], phrase[each.end() :]] for each in breaks]
            pieces = min(choices, key=lambda two: font.width("\n".join(two), 1), default=pieces)
        lines += [font.wrap(piece, 1, width, 3) for piece in pieces]
    return "\n".join(lines)


def in_one_line(phrases: Phrases, font: Font, size: float, width: float) -> str:
    """As many of the phrases as fit in so many points."""
    texts = (as_text(phrases[:count]) for count in range(len(phrases), 0, -1))
    return next((text for text in texts if font.width(text, size) <= width), "")


def cell_labels(options: Options, captions: Captions | None, named: bool = True) -> Labels | None:
    """How the glyphs of a grid or of a table of glyphs are labelled."""
    labelled = options.labelled
    if captions:
        return Labels(forced=True, named=named and labelled is not False, captions=captions.texts)
    return None if labelled is False else Labels(forced=bool(labelled), named=named)
