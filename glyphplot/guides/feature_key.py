"""The key to the features: example glyphs with the real values that they stand for."""

from typing import Any

import numpy as np

from ..drawing.shape import Shape
from ..drawing.style import Style
from ..drawing.text.fonts import LINE_HEIGHT, Caption, text_height
from ..drawing.text.spoke_names import Ring, SpokeNames
from ..errors import counted
from ..sizes import Size
from ..tables.scales import FittedScale
from ..tables.spec import Spec
from .boxes import (
    SMALL_SIZE,
    TEXT_SIZE,
    TEXT_WIDTH,
    Box,
    Example,
    equal_widths,
    paragraph,
    stacked,
)

_QUIET_COLOR = "#9aa1ab"
# Counts.
_MOST_EXAMPLES = 6
_MOST_FEATURES = 64
_MOST_SPOKES = 128
_MOST_UPRIGHT = 24
_MOST_LISTED = 12
# In points.
_EXAMPLE_SIZE = 40.0
_VALUE_WIDTH = 64.0
_NAME_WIDTH = 112.0
_RADII = (40, 46, 53, 61, 70, 80, 92)
_LARGEST_RADIUS = 170
_TURNED_SIZE = 6.6
# In font sizes: a name that is wider does not stand around a glyph.
_LONGEST_SPOKE_NAME = 22


def feature_key(shape: Shape, spec: Spec, style: Style) -> list[Box]:
    """What each feature shows, in the kind of key that the glyph asks for."""
    scales = list(spec.values())
    if shape.key_kind == "spokes":
        return _spoke_key(shape, scales, style)
    if shape.key_kind == "levels":
        # The plot has its own ticks, but crowded spokes cannot name every level.
        most = 5 if len(scales) <= 6 else 0
        return _level_lists([scale for scale in scales if len(scale.unit.levels) > most], style)
    shown = range(min(len(spec), _MOST_FEATURES))
    return equal_widths([_examples(shape, spec, place, style) for place in shown])


def key_notes(shape: Shape, spec: Spec, style: Style) -> list[str]:
    most = _MOST_FEATURES if shape.key_kind == "examples" else _MOST_SPOKES
    notes = scale_notes(list(spec.values()), style)
    if len(spec) > most:
        notes.append(
            f"Not all {counted(len(spec), 'variable')} are named here; plot.spec has them."
        )
    return notes


def scale_notes(scales: list[FittedScale], style: Style) -> list[str]:
    """What the default scale did in place of min-max, and to which columns."""
    notes = []
    for reason in dict.fromkeys(scale.reason for scale in scales if scale.reason):
        labels = [scale.label for scale in scales if scale.reason == reason]
        columns = "All columns" if len(labels) == len(scales) > 2 else name_list(labels, style)
        notes.append(f"{columns}: {reason}.")
    return notes


def name_list(names: list[str], style: Style) -> str:
    shown = [style.font.wrap(name, SMALL_SIZE, TEXT_WIDTH - 10) for name in names[:_MOST_LISTED]]
    more = f" and {len(names) - len(shown):,} more" if len(names) > len(shown) else ""
    return ", ".join(shown) + more


def _examples(shape: Shape, spec: Spec, place: int, style: Style) -> Box:
    """The glyph at each end of a feature, or at each level, with that part pointed out."""
    name, scale = list(spec.items())[place]
    feature = str(name) if shape.feature_names else ""
    stops = scale.stops(shape.key_steps(feature)) or [(np.nan, "no values")]
    if shape.glyph_context.zero is not None:
        stops = sorted([*stops, (shape.glyph_context.zero, "0")])
    too_many = len(stops) > _MOST_EXAMPLES
    if too_many:
        stops = [stops[0], stops[-1]]
    texts = [style.font.wrap(text, SMALL_SIZE, _VALUE_WIDTH, 3) for _, text in stops]
    widest_text = max(style.font.width(text, SMALL_SIZE) for text in texts)
    pitch = max(_EXAMPLE_SIZE * shape.aspect + 1, widest_text + 7)
    captions = []
    examples = []
    for i, ((value, _), text) in enumerate(zip(stops, texts, strict=True)):
        values = np.where(np.arange(len(spec)) == place, value, 0.5)
        at = complex((i + 0.5) * pitch, -_EXAMPLE_SIZE / 2 - 1)
        pointed_out = shape.glyph_context.mapped[place]
        examples.append(Example(at, _EXAMPLE_SIZE, values, _QUIET_COLOR, pointed_out=pointed_out))
        captions.append(Caption(text, complex(at.real, -_EXAMPLE_SIZE - 3), SMALL_SIZE, top=True))
    width = pitch * len(stops)
    height = _EXAMPLE_SIZE + 3 + max(text_height(text, SMALL_SIZE) for text in texts)
    pieces = [paragraph(scale.label, style, TEXT_SIZE, max(width, _NAME_WIDTH), bold=True)]
    if subtitle := (feature.replace("_", " ") + scale.remark).strip():
        pieces.append(paragraph(subtitle, style, muted=True))
    pieces.append(Box(Size(width, height), captions, examples))
    if too_many:
        pieces.append(paragraph(f"In order: {scale.describe()}", style, lines=40, muted=True))
    return stacked(pieces, 0.5, "features")


def _spoke_key(shape: Any, scales: list[FittedScale], style: Style) -> list[Box]:
    """One large glyph at the maximum, over one at the minimum, with every spoke named.

    Names that are too long to stand around it are numbered, and listed beside it.
    """
    count = len(scales)
    font = style.font
    directions = shape.directions(count)
    longest_note = 30 if count <= _MOST_UPRIGHT else 15
    listed = [s for s in scales if s.unit.levels and font.width(s.describe(), 1) > longest_note]
    notes = [f"{len(s.unit.levels)} levels" if s in listed else s.describe() for s in scales]
    caption = shape.key_caption
    if count > 8 and len(set(notes)) == 1 and not listed:
        caption += f" All are {notes[0]}."
        notes = [""] * count
    if shape.glyph_context.zero is not None:
        caption += " The dark ring is 0."
    labels = [scale.label for scale in scales]
    lists = _level_lists(listed, style)
    wordy = max(font.width(label, 1) for label in labels) > _LONGEST_SPOKE_NAME and count > 4
    found = None if wordy else _upright_ring(directions, labels, notes, style)
    if found is None and count <= _MOST_UPRIGHT:
        numbers = [str(i + 1) for i in range(count)]
        found = _upright_ring(directions, numbers, [""] * count, style)
        lists = _numbered_list(scales, style)
    if found is None:
        needed = LINE_HEIGHT * _TURNED_SIZE / abs(directions[1] - directions[0])
        radius = float(np.clip(needed + 1, _RADII[1], _LARGEST_RADIUS))
        found = radius, SpokeNames(directions, labels, notes, _TURNED_SIZE, style).turned(radius)
    picture = _ringed_glyph(scales, *found)
    below = paragraph(caption, style, muted=True, width=max(TEXT_WIDTH + 20, picture.size.width))
    return [stacked([picture, below], 6, "features", centered=True), *lists]


def _ringed_glyph(scales: list[FittedScale], radius: float, ring: Ring) -> Box:
    low, high = ring.bounds(radius + 1)
    center = complex(-low[0], -high[1])
    stops = [scale.stops() or [(np.nan, "")] for scale in scales]
    examples = [
        Example(center, 2 * radius, np.array([each[end][0] for each in stops])) for end in (-1, 0)
    ]
    return Box(Size(*(high - low)), [each.moved(center) for each in ring.captions], examples)


def _upright_ring(
    directions: Any, names: list[str], notes: list[str], style: Style
) -> tuple[float, Ring] | None:
    if len(names) <= _MOST_UPRIGHT:
        around = SpokeNames(directions, names, notes, TEXT_SIZE, style)
        for radius in _RADII:
            if (ring := around.upright(radius)).clear:
                return radius, ring
    return None


def _numbered_list(scales: list[FittedScale], style: Style) -> list[Box]:
    names = style.bold.wrap_all([scale.label for scale in scales], TEXT_SIZE, 4 * TEXT_WIDTH)
    entries = [
        _entry(f"{i + 1}. {name}", scale.describe(), "names", style)
        for i, (name, scale) in enumerate(zip(names, scales, strict=True))
    ]
    return equal_widths(entries)


def _level_lists(scales: list[FittedScale], style: Style) -> list[Box]:
    return [_entry(s.label, f"From the centre: {s.describe()}", "levels", style) for s in scales]


def _entry(name: str, note: str, section: str, style: Style) -> Box:
    heading = paragraph(name, style, TEXT_SIZE, lines=5, bold=True)
    return stacked([heading, paragraph(note, style, lines=40, muted=True)], 0.5, section)
