"""What the colours and a classifier's marks mean: a legend or a colorbar."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from matplotlib.colors import to_hex
from matplotlib.typing import LineStyleType

from ..arrays import codes_in_use
from ..classify.result import Classification
from ..drawing.class_parts import HOLE, PIE_SIZE, badge, doubt_pies, ring
from ..drawing.curves import CIRCLE
from ..drawing.shape import Part
from ..drawing.style import Style
from ..encoding.glyph_data import GlyphData
from ..errors import counted
from ..rows.colors import Colors
from ..scales.palette import MISSING_COLOR
from ..scales.values import FittedScale
from ..tables.formatting import text_of
from .boxes import TEXT_SIZE, TEXT_WIDTH, Box, note_width, paragraph, stacked, text_size
from .colorbar import ColorbarGuide
from .legend import Entry, LegendGuide

_MOST_BADGE_ENTRIES = 4
# In widths of text, from a roomy key to the most compact.
_SUMMARY_WIDTHS = (2, 1.2, 1, 0.8)
# A mark alone fills its place in the legend.
_MARK_RADIUS = 0.95
_CENTER = np.zeros((1, 1), dtype=complex)
_DOT = Part(0.5 * CIRCLE[None], fill="muted", line=None, curved=True)


def color_key(panels: Sequence[GlyphData], style: Style) -> list[Box]:
    """The first panel's colours, with the classes of the others that are coloured alike."""
    data = panels[0]
    colors = data.colors
    alike = [each for panel in panels if (each := _colors_shown(panel)).title == colors.title]
    classification = data.frame.rows.classification
    title = style.bold.wrap(colors.title, TEXT_SIZE, TEXT_WIDTH, 3)
    heading = paragraph(title, style, text_size(style), bold=True)
    entries = _class_entries(alike, style)
    if colors.gradient:
        boxes = [heading, *_colorbar(alike, colors.gradient.scale, style)]
    elif classification and colors.by_classifier:
        entries += _mark_entries(panels, classification, style)
        boxes = [
            heading,
            LegendGuide(_summary(panels, style), False, entries, style).box(),
        ]
    else:
        boxes = [LegendGuide(title, True, entries, style).box()] if entries else []
    if classification and not colors.by_classifier:
        summary = _summary(panels, style)
        if marks := _mark_entries(panels, classification, style):
            boxes.append(LegendGuide(summary, False, marks, style).box())
        elif summary:
            boxes.append(paragraph(summary, style, text_size(style)))
    if classification:
        boxes += [paragraph(note, style, muted=True) for note in classification.outcome.notes]
    return [stacked(boxes, 3, "colors")] if boxes else []


def _colors_shown(data: GlyphData) -> Colors:
    """The glyphs' colours, or with bars for their mix, those of every class in them."""
    if data.bars is None or data.bars.mix is None:
        return data.colors
    codes = np.flatnonzero(data.bars.mix.any(axis=0))
    is_class = codes < len(data.bars.mix_colors) - 1
    return replace(data.colors, codes=np.where(is_class, codes, -1))


def _colorbar(panels: Sequence[Colors], scale: FittedScale, style: Style) -> list[Box]:
    boxes = []
    if not np.isnan(scale.low):
        below, above = np.any([each.beyond_gradient() for each in panels], axis=0)
        extend = ("neither", "min", "max", "both")[below + 2 * above]
        boxes.append(ColorbarGuide(scale, extend, style).box())
    if scale.reason:
        boxes.append(paragraph(f"{scale.reason.capitalize()}.", style, muted=True))
    if any(each.numbers is not None and np.isnan(each.numbers).any() for each in panels):
        boxes.append(LegendGuide("", True, [Entry("missing", MISSING_COLOR)], style).box())
    return boxes


def _class_entries(panels: Sequence[Colors], style: Style) -> list[Entry]:
    """The classes that occur. A classifier's are all listed, since badges have their colours."""
    found: dict[tuple[str, str], Entry] = {}
    for colors in panels:
        if colors.codes is None or (colors.scale is None and not colors.names):
            continue
        used = codes_in_use(colors.codes)
        for code, name in enumerate(_wrapped(colors.names, style)):
            if code in used or colors.by_classifier:
                color = to_hex(tuple(colors.swatches[code]))
                entry = Entry(name, color, code, *_patterns(colors, code))
                found.setdefault((name, color), entry._replace(class_id=colors.class_id(code)))
        if (colors.codes < 0).any():
            color = to_hex(tuple(colors.swatches[-1]))
            found[colors.other, color] = Entry(
                colors.other, color, -1, class_id=colors.class_id(-1)
            )
    return sorted(found.values(), key=lambda entry: (entry.code == -1, entry.code))


def _patterns(colors: Colors, code: int) -> tuple[str | None, LineStyleType | None]:
    """A class's hatch, and its line style if classes differ in that."""
    hatch = colors.hatches[code] if colors.hatches else None
    if not colors.dashes:
        return hatch, None
    dashes = colors.dashes[code]
    return hatch, (0, dashes) if dashes else "-"


def _summary(panels: Sequence[GlyphData], style: Style) -> str:
    """Nothing if the panels' classifiers differ, since no one error is then true of them all."""
    classification, *others = (panel.frame.rows.classification for panel in panels)
    if classification is None or any(
        each and each.summary != classification.summary for each in others
    ):
        return ""
    outcome = classification.outcome
    width = _SUMMARY_WIDTHS[style.compact] * TEXT_WIDTH
    summary = style.font.wrap(classification.summary, TEXT_SIZE, width, 2 + style.compact)
    trained = (outcome.predicted >= 0) & (outcome.truth >= 0) & ~outcome.tested
    if trained.any():
        wrong = outcome.wrong[trained].sum()
        summary += f"\nTraining: {wrong:,} of {counted(trained.sum())} wrong"
    return summary


def _mark_entries(
    panels: Sequence[GlyphData], classification: Classification, style: Style
) -> list[Entry]:
    own = panels[0].class_marks
    if own is None:
        return []
    alike = [each.class_marks for each in panels if each.class_marks]
    alike = [each for each in alike if each.badges == own.badges]
    names = [text_of(name) for name in classification.outcome.classes]
    badged = codes_in_use(np.concatenate([each.badged for each in alike]))
    ringed = codes_in_use(np.concatenate([each.ringed for each in alike]))
    texts = [f"wrong: actually {names[code]}" for code in badged]
    if len(badged) > _MOST_BADGE_ENTRIES and [each.text for each in own.badges] == names:
        badged, texts = badged[:1], ["wrong: shows the true class"]
    texts += [f"wrong: predicted as {names[code]}" for code in ringed]
    marks = [badge(own.badges[code], _CENTER, _MARK_RADIUS) for code in badged]
    marks += [[_DOT, ring(own.badges[code], 0.8, width=2)] for code in ringed]
    pairs = zip(_wrapped(texts, style), marks, strict=True)
    entries = [Entry(text, mark=mark) for text, mark in pairs]
    if not all(np.isnan(each.doubt).all() for each in alike):
        limit = 100 * (classification.outcome.doubt or 0)
        pie = doubt_pies(np.array([0.7]), _CENTER, PIE_SIZE * _MARK_RADIUS)
        entries.append(
            Entry(f"doubtful: under {limit:g}% sure\n(the pie shows how sure)", mark=pie)
        )
    if own.held_out is not None:
        entries.append(Entry("held out", mark=[_DOT, HOLE.moved(0.5, 0)]))
    return entries


def _wrapped(names: Sequence[str], style: Style) -> list[str]:
    return style.font.wrap_all(names, text_size(style), note_width(style) - 20, 3)
