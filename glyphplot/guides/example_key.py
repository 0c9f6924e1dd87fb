"""The key that shows the glyph at the ends and the middle of each feature, with the real values."""

from dataclasses import replace

import numpy as np

from ..drawing.shape import Shape
from ..drawing.style import SMALLEST_TEXT, Style
from ..drawing.text.fonts import Caption, text_height
from ..encoding.glyph_data import GlyphData
from ..lengths import Size
from ..scales.spec import Spec
from ..scales.values import FittedScale
from .boxes import SMALL_SIZE, Box, Examples, equal_widths, paragraph, stacked, text_size
from .key import Key, plain_list, shared_range

_QUIET_COLOR = "#9aa1ab"
# Counts.
_MOST_EXAMPLES = 6
_MOST_LARGE = 8
_MOST_FEATURES = 64
# In points: in a roomy key of few features, in one of many, and in a compact one.
_EXAMPLE_SIZES = (40.0, 31.0, 23.0)
# In a roomy key and in a compact one.
_NAME_WIDTHS = (112.0, 70.0)
_VALUE_WIDTH = 64.0


def _boxes(shape: Shape, style: Style) -> list[Box]:
    spec = shape.glyph_context.spec
    shown = range(min(len(spec), _MOST_FEATURES))
    if style.compact > 1:
        boxes = plain_list([_in_words(shape, spec, place) for place in shown], style)
    else:
        boxes = equal_widths([_examples(shape, spec, place, style) for place in shown])
    if shared := shared_range(spec):
        boxes.append(replace(paragraph(shared, style, muted=True), section="notes"))
    return boxes


EXAMPLES = Key(_boxes, _MOST_FEATURES)


def feature_name(shape: Shape, spec: Spec, place: int) -> str:
    return str(list(spec)[place]).replace("_", " ") if shape.feature_names else ""


def _stops(scale: FittedScale, steps: int) -> list[tuple[float, str]]:
    """The ends, and at least the middle. Codes such as 1 and 2 have nothing between them."""
    has_middle = not (scale.is_whole and scale.high - scale.low == 1)
    return scale.stops(max(steps, 3) if has_middle else 2) or [(np.nan, "no values")]


def _in_words(shape: Shape, spec: Spec, place: int) -> tuple[str, str]:
    scale = list(spec.values())[place]
    texts = [text for _, text in _stops(scale, 3)]
    extent = scale.describe() if scale.unit.levels else " / ".join(texts) + scale.remark
    what = [feature_name(shape, spec, place), "" if shared_range(spec) else extent]
    return scale.label, ": ".join(filter(None, what))


def _examples(shape: Shape, spec: Spec, place: int, style: Style) -> Box:
    """The glyph at each end of a feature, or at each level, with that part pointed out."""
    scale = list(spec.values())[place]
    feature = feature_name(shape, spec, place)
    size = _EXAMPLE_SIZES[-1 if style.compact else len(spec) > _MOST_LARGE]
    small = SMALLEST_TEXT if style.compact else SMALL_SIZE
    stops = _stops(scale, 3 if style.compact else shape.key_steps(str(list(spec)[place])))
    if shape.glyph_context.zero is not None:
        stops = sorted([stops[0], stops[-1], (shape.glyph_context.zero, "0")])
    too_many = len(stops) > (3 if style.compact else _MOST_EXAMPLES)
    if too_many:
        stops = [stops[0], stops[-1]]
    texts = [style.font.wrap(text, small, _VALUE_WIDTH, 3) for _, text in stops]
    if shared_range(spec):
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
