"""What a reader who points at a glyph is told."""

import numpy as np

from ..classify.result import Outcome
from ..drawing.collection import GlyphCollection
from ..tables.formatting import text_of

_DIGITS = 10


def tooltip(artist: GlyphCollection, glyph: int) -> list[tuple[str, str]]:
    """Names and real values: the features, the colour, and a classifier's prediction."""
    rows = artist.data.source
    row = artist.data.ids[glyph]
    lines = []
    for (feature, scale), numbers in zip(rows.spec.items(), rows.numbers(), strict=True):
        name = text_of(scale.column)
        if artist.shape.feature_names:
            name += f" ({text_of(feature).replace('_', ' ')})"
        lines.append((name, scale.unit.text(numbers[row], _DIGITS)))
    colors = rows.colors
    if colors.gradient and colors.numbers is not None:
        lines.append((colors.title, colors.gradient.scale.unit.text(colors.numbers[row], _DIGITS)))
    elif colors.title and colors.codes is not None and not colors.predicted:
        lines.append((colors.title, (*colors.names, "missing")[colors.codes[row]]))
    if rows.classification:
        lines += _prediction(rows.classification.outcome, row)
    return lines


def _prediction(outcome: Outcome, row: int) -> list[tuple[str, str]]:
    classes = [text_of(name) for name in outcome.classes]
    predicted = (*classes, "not classified")[outcome.predicted[row]]
    if not np.isnan(outcome.confidence[row]):
        predicted += f" ({outcome.confidence[row]:.1%})"
    truth = (*classes, "unknown")[outcome.truth[row]]
    return [("predicted", predicted), (f"true {text_of(outcome.target)}", truth)]
