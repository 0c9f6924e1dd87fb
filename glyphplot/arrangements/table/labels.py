"""What a table's lines and blocks are called. Lengths are in points, before the text's scale."""

from ...drawing.style import SMALLEST_TEXT, Style
from ...encoding.glyph_data import GlyphData
from ...guides.boxes import Box, beside, stacked, text_box
from ...options import Options
from ..captions import in_one_line
from ..nameplate import nameplates
from ..pages import Block

_WIDTHS = (125.0, 64.0)
_BLOCK_SIZE = 8.5


class Labels:
    def __init__(self, data: GlyphData, options: Options, style: Style, narrow: bool) -> None:
        self._style = style
        is_named = options.labelled is not False
        self._plates = nameplates(data, style, SMALLEST_TEXT, _WIDTHS[narrow], "left", is_named)
        self._plates.append(self._whole(data))
        self.width = max(box.size.width for box in self._plates)

    def height_of(self, glyphs: list[int]) -> float:
        return max((self._plates[glyph].size.height for glyph in glyphs), default=0)

    def of(self, glyph: int) -> Box:
        """The glyph -1 is the whole table."""
        return self._plates[glyph]

    def of_block(self, block: Block, width: float) -> Box:
        """Its heading, and beside that as much of its description as fits."""
        style = self._style
        heading = style.bold.wrap(block.heading or "", _BLOCK_SIZE, width)
        title = text_box(heading, _BLOCK_SIZE, style, "left", bold=True)
        room = width - title.size.width - 8
        text = in_one_line(block.description, style.font, SMALLEST_TEXT, room)
        return beside(title, text_box(text, SMALLEST_TEXT, style, "left"), gap=8)

    def _whole(self, data: GlyphData) -> Box:
        frame, style = data.frame, self._style
        name = "All groups" if frame.is_given else f"All {len(frame.rows):,} rows"
        center = frame.center_name if frame.overall else "median"
        center = "together" if frame.rows.spec.row_wise == "share" else center
        lines = [
            text_box(name, SMALLEST_TEXT, style, "left"),
            text_box(center, SMALLEST_TEXT, style, "left", muted=True),
        ]
        return stacked(lines, 0.6)
