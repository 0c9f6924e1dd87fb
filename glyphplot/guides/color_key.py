"""What the colours and a classifier's marks mean: a legend or a colorbar."""

from collections.abc import Sequence

import numpy as np
from matplotlib.colors import to_hex

from ..arrays import codes_in_use
from ..classify.result import Classification
from ..drawing.marks import PIE_SIZE, badge, doubt_pies
from ..drawing.style import Style
from ..encoding.badges import DOUBT_BELOW
from ..encoding.colors import Colors
from ..encoding.glyph_data import GlyphData
from ..encoding.palette import MISSING_COLOR
from ..errors import counted
from ..tables.formatting import text_of
from .boxes import TEXT_SIZE, TEXT_WIDTH, Box, paragraph, stacked
from .colorbar import ColorbarGuide
from .legend import Entry, LegendGuide

_MOST_BADGE_ENTRIES = 4
# A mark alone fills its place in the legend.
_MARK_RADIUS = 0.95
_CENTER = np.zeros((1, 1), dtype=complex)


def color_key(data: GlyphData, style: Style) -> list[Box]:
    colors = data.colors
    classification = data.source.classification
    title = style.bold.wrap(colors.title, TEXT_SIZE, TEXT_WIDTH, 3)
    heading = paragraph(title, style, TEXT_SIZE, bold=True)
    if colors.numbers is not None:
        boxes = [heading, *_colorbar(colors, style)]
    elif classification and colors.predicted:
        entries = _class_entries(colors, style) + _mark_entries(data, classification, style)
        boxes = [heading, LegendGuide(_summary(classification, style), False, entries, style).box()]
    else:
        entries = _class_entries(colors, style)
        boxes = [LegendGuide(title, True, entries, style).box()] if entries else []
    if classification and not colors.predicted:
        summary = _summary(classification, style)
        if marks := _mark_entries(data, classification, style):
            boxes.append(LegendGuide(summary, False, marks, style).box())
        else:
            boxes.append(paragraph(summary, style, TEXT_SIZE))
    return [stacked(boxes, 3, "colors")] if boxes else []


def _colorbar(colors: Colors, style: Style) -> list[Box]:
    assert colors.scale is not None
    assert colors.numbers is not None
    boxes = []
    if not np.isnan(colors.scale.low):
        beyond = np.isneginf(colors.numbers).any() + 2 * np.isposinf(colors.numbers).any()
        extend = ("neither", "min", "max", "both")[beyond]
        boxes.append(ColorbarGuide(colors.scale, extend, style).box())
    if np.isnan(colors.numbers).any():
        boxes.append(LegendGuide("", True, [Entry("missing", MISSING_COLOR)], style).box())
    return boxes


def _class_entries(colors: Colors, style: Style) -> list[Entry]:
    """The classes that occur. A classifier's are all listed, since badges have their colours."""
    if colors.codes is None or (colors.unit is None and not colors.names):
        return []
    used = codes_in_use(colors.codes)
    entries = [
        Entry(name, to_hex(tuple(colors.swatches[code])), code)
        for code, name in enumerate(_wrapped(colors.names, style))
        if code in used or colors.predicted
    ]
    if (colors.codes < 0).any():
        entries.append(
            Entry("not classified" if colors.predicted else "missing", MISSING_COLOR, -1)
        )
    return entries


def _summary(classification: Classification, style: Style) -> str:
    outcome = classification.outcome
    summary = style.font.wrap(classification.summary, TEXT_SIZE, 2 * TEXT_WIDTH, 2)
    trained = (outcome.predicted >= 0) & (outcome.truth >= 0) & ~outcome.tested
    if trained.any():
        wrong = outcome.wrong[trained].sum()
        summary += f"\nTraining: {wrong:,} of {counted(trained.sum())} wrong"
    return summary


def _mark_entries(data: GlyphData, classification: Classification, style: Style) -> list[Entry]:
    assert data.true_class is not None
    names = [text_of(name) for name in classification.outcome.classes]
    texts = {code: f"wrong: truly {names[code]}" for code in codes_in_use(data.true_class)}
    badges_are_names = [each.text for each in data.badges] == names
    if len(texts) > _MOST_BADGE_ENTRIES and badges_are_names:
        texts = {min(texts): "wrong: the true class"}
    entries = [
        Entry(text, mark=badge(data.badges[code], _CENTER, _MARK_RADIUS))
        for code, text in zip(texts, _wrapped(list(texts.values()), style), strict=True)
    ]
    if data.is_doubtful.any():
        text = f"doubtful: the pie is its\nposterior, if under {DOUBT_BELOW:.0%}"
        pie = doubt_pies(np.array([0.7]), _CENTER, PIE_SIZE * _MARK_RADIUS)
        entries.append(Entry(text, mark=pie))
    return entries


def _wrapped(names: Sequence[str], style: Style) -> list[str]:
    return style.font.wrap_all(names, TEXT_SIZE, TEXT_WIDTH - 20, 3)
