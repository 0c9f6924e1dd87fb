"""The key to the features: example glyphs with the real values that they stand for."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..drawing.shape import Shape
from ..drawing.style import SMALLEST_TEXT, Style
from ..drawing.text.fonts import LINE_HEIGHT, Caption, text_height
from ..drawing.text.spoke_names import Ring, SpokeNames
from ..encoding.glyph_data import GlyphData
from ..errors import counted
from ..lengths import Size
from ..scales.spec import Spec
from ..scales.values import FittedScale
from .boxes import (
    SMALL_SIZE,
    TEXT_SIZE,
    TEXT_WIDTH,
    Box,
    Examples,
    equal_widths,
    paragraph,
    stacked,
    text_size,
)
from .series_key import series_key

_QUIET_COLOR = "#9aa1ab"
# Counts.
_MOST_EXAMPLES = 6
_MOST_WITH_A_MIDDLE = 6
_MOST_FEATURES = 64
_MOST_SPOKES = 128
_MOST_UPRIGHT = 24
_MOST_LISTED = 12
# In points.
_EXAMPLE_SIZES = (40.0, 23.0)
_VALUE_WIDTH = 64.0
_NAME_WIDTHS = (112.0, 70.0)
_RADII = (40, 46, 53, 61, 70, 80, 92)
_LARGEST_RADIUS = 170
_PARAGRAPH_WIDTHS = (88.0, 152.0)
_COMPACT_RADII = (16, 20, 25, 31, 38, 46, 56, 68)
# In font sizes: a name that is wider does not stand around a glyph.
_LONGEST_SPOKE_NAME = 22


def feature_key(shape: Shape, spec: Spec, style: Style) -> list[Box]:
    """What each feature shows, in the kind of key that the glyph asks for."""
    scales = list(spec.values())
    if shape.glyph_context.names_its_spokes:
        return [paragraph(_spoke_caption(shape, spec), style, muted=True)]
    if not spec:
        return []
    if shape.key_kind == "series":
        listed = [] if spec.shared_scale else _numbered_list(spec, style)
        return [series_key(shape, spec, style), *listed]
    if shape.key_kind in ("spokes", "slices"):
        return _spoke_key(shape, spec, style)
    if shape.key_kind == "levels":
        # The plot has its own ticks, but crowded spokes cannot name every level.
        most = 5 if len(scales) <= 6 else 0
        return _level_lists([scale for scale in scales if len(scale.unit.levels) > most], style)
    shown = range(min(len(spec), _MOST_FEATURES))
    if style.compact > 1:
        boxes = _in_list([_in_words(shape, spec, place) for place in shown], style)
    else:
        boxes = equal_widths([_examples(shape, spec, place, style) for place in shown])
    if shared := _shared_range(spec):
        boxes.append(paragraph(shared, style, muted=True))
    return boxes


def _shared_range(spec: Spec) -> str:
    shared = spec.shared_scale
    return f"All are {shared.describe()}." if shared and (len(spec) > 1 or spec.row_wise) else ""


def _spoke_caption(shape: Any, spec: Spec) -> str:
    zero = "" if shape.glyph_context.zero is None else "The dark ring is 0."
    return " ".join(filter(None, [shape.key_caption, _shared_range(spec), zero]))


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


def _feature_name(shape: Shape, spec: Spec, place: int) -> str:
    return str(list(spec)[place]).replace("_", " ") if shape.feature_names else ""


def _in_words(shape: Shape, spec: Spec, place: int) -> str:
    scale = list(spec.values())[place]
    what = [_feature_name(shape, spec, place), "" if _shared_range(spec) else scale.describe()]
    return ": ".join(filter(None, [scale.label, ", ".join(filter(None, what))]))


def _in_list(texts: list[str], style: Style) -> list[Box]:
    if style.compact > 2:
        run_in = "; ".join(
            text.replace(" ", "\u00a0") if len(text) < 24 else text for text in texts
        )
        return [paragraph(run_in, style, width=_PARAGRAPH_WIDTHS[style.wide], lines=200)]
    return equal_widths(
        [replace(paragraph(text, style, lines=4), section="features") for text in texts]
    )


def _examples(shape: Shape, spec: Spec, place: int, style: Style) -> Box:
    """The glyph at each end of a feature, or at each level, with that part pointed out."""
    scale = list(spec.values())[place]
    feature = _feature_name(shape, spec, place)
    size = _EXAMPLE_SIZES[style.compact]
    small = SMALLEST_TEXT if style.compact else SMALL_SIZE
    has_room = not style.compact and len(spec) <= _MOST_WITH_A_MIDDLE
    steps = 2 if style.compact else max(shape.key_steps(str(list(spec)[place])), 2 + has_room)
    if steps == 3 and scale.is_whole and scale.high - scale.low == 1:
        steps = 2  # Codes such as 1 and 2 have nothing between them.
    stops = scale.stops(steps) or [(np.nan, "no values")]
    if shape.glyph_context.zero is not None:
        stops = sorted([stops[0], stops[-1], (shape.glyph_context.zero, "0")])
    too_many = len(stops) > (3 if style.compact else _MOST_EXAMPLES)
    if too_many:
        stops = [stops[0], stops[-1]]
    texts = [style.font.wrap(text, small, _VALUE_WIDTH, 3) for _, text in stops]
    if _shared_range(spec):
        texts = [""] * len(texts)
    pitch = max(size * shape.aspect + 1, *(style.font.width(text, small) + 6 for text in texts))
    centers = (np.arange(len(stops)) + 0.5) * pitch - 1j * (size / 2 + 1)
    captions = [
        Caption(text, complex(center.real, -size - 3), small, top=True)
        for text, center in zip(texts, centers, strict=True)
    ]
    values = np.full((len(stops), len(spec)), 0.5)
    values[:, place] = [value for value, _ in stops]
    pointed_out = np.full(len(stops), shape.glyph_context.mapped[place])
    data = replace(GlyphData.example(values), pointed_out=pointed_out)
    examples = [Examples(centers, size, data, _QUIET_COLOR)]
    width = pitch * len(stops)
    height = size + 3 + max(text_height(text, small) if text else 0 for text in texts)
    name_width = max(width, _NAME_WIDTHS[style.compact])
    pieces = [paragraph(scale.label, style, text_size(style), name_width, bold=True)]
    if subtitle := (feature + scale.remark).strip():
        pieces.append(paragraph(subtitle, style, muted=True))
    pieces.append(Box(Size(width, height), captions, examples))
    if too_many:
        pieces.append(paragraph(f"In order: {scale.describe()}", style, lines=40, muted=True))
    return stacked(pieces, 0.5, "features")


def _spoke_key(shape: Any, spec: Spec, style: Style) -> list[Box]:
    """One large glyph at the maximum, over one at the minimum, with every spoke named.

    Names that are too long to stand around it are numbered, and listed beside it.
    """
    scales = list(spec.values())
    count = len(scales)
    font = style.font
    directions = shape.directions(count)
    longest_note = 30 if count <= _MOST_UPRIGHT else 15
    listed = [s for s in scales if s.unit.levels and font.width(s.describe(), 1) > longest_note]
    notes = [f"{len(s.unit.levels)} levels" if s in listed else s.describe() for s in scales]
    if _shared_range(spec):
        notes, listed = [""] * count, []
    labels = [scale.label for scale in scales]
    lists = _level_lists(listed, style)
    # A pie's key has only colours to show.
    roomy = _COMPACT_RADII[2:] if shape.key_kind == "slices" else _RADII
    radii = _COMPACT_RADII if style.compact else roomy
    wordy = max(font.width(label, 1) for label in labels) > _LONGEST_SPOKE_NAME and count > 4
    found = (
        None
        if wordy or style.compact > 1
        else _upright_ring(directions, labels, notes, style, radii)
    )
    if found is None and (count <= _MOST_UPRIGHT or style.compact > 1):
        numbers = [str(i + 1) for i in range(count)]
        found = _upright_ring(directions, numbers, [""] * count, style, radii)
        lists = _numbered_list(spec, style)
        labels, notes = numbers, [""] * count
    if found is None:
        needed = LINE_HEIGHT * SMALLEST_TEXT / abs(directions[1] - directions[0])
        radius = float(np.clip(needed + 1, _RADII[1], _LARGEST_RADIUS / (1 + 2 * style.compact)))
        names = SpokeNames(directions, labels, notes, SMALLEST_TEXT, style, 15, SMALLEST_TEXT)
        found = radius, names.turned(radius)
    picture = _ringed_glyph(scales, *found)
    caption = _spoke_caption(shape, spec)
    if style.compact > 1:
        caption = caption.removeprefix(shape.key_caption).strip()
    if style.compact:
        words = [replace(paragraph(caption, style, muted=True), section="notes")] * bool(caption)
        return [replace(picture, section="picture"), *lists, *words]
    below = paragraph(caption, style, muted=True, width=max(TEXT_WIDTH + 20, picture.size.width))
    return [stacked([picture, below], 6, "features", centered=True), *lists]


def _ringed_glyph(scales: list[FittedScale], radius: float, ring: Ring) -> Box:
    low, high = ring.bounds(radius + 1)
    center = complex(-low[0], -high[1])
    stops = [scale.stops() or [(np.nan, "")] for scale in scales]
    ends = np.array([[each[end][0] for each in stops] for end in (-1, 0)])
    examples = [Examples(np.full(2, center), 2 * radius, GlyphData.example(ends))]
    return Box(Size(*(high - low)), [each.moved(center) for each in ring.captions], examples)


def _upright_ring(
    directions: Any, names: list[str], notes: list[str], style: Style, radii: tuple[int, ...]
) -> tuple[float, Ring] | None:
    if len(names) <= _MOST_UPRIGHT:
        around = SpokeNames(
            directions,
            names,
            notes,
            text_size(style),
            style,
            9 if style.compact else 12.5,
            SMALLEST_TEXT,
        )
        for radius in radii:
            if (ring := around.upright(radius)).clear:
                return radius, ring
    return None


def _numbered_list(spec: Spec, style: Style) -> list[Box]:
    scales = list(spec.values())
    names = style.bold.wrap_all([scale.label for scale in scales], TEXT_SIZE, 4 * TEXT_WIDTH)
    names = [f"{i + 1}. {name}" for i, name in enumerate(names)]
    pairs = zip(names, ["" if _shared_range(spec) else s.describe() for s in scales], strict=True)
    if style.compact:
        return _in_list([": ".join(filter(None, pair)) for pair in pairs], style)
    return equal_widths([_entry(name, extent, "names", style) for name, extent in pairs])


def _level_lists(scales: list[FittedScale], style: Style) -> list[Box]:
    return [_entry(s.label, f"From the centre: {s.describe()}", "levels", style) for s in scales]


def _entry(name: str, note: str, section: str, style: Style) -> Box:
    heading = paragraph(name, style, text_size(style), lines=5, bold=True)
    below = [paragraph(note, style, lines=40, muted=True)] if note else []
    return stacked([heading, *below], 0.5, section)
