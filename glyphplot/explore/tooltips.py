"""What a reader who points at a glyph is told."""

import numpy as np

from ..classify.result import Outcome
from ..drawing.collection import GlyphCollection
from ..encoding.aggregate import Aggregate
from ..encoding.colors import Colors
from ..encoding.rows import Rows
from ..tables.formatting import text_of

_DIGITS = 10
_MOST_CLASSES = 4


def tooltip(artist: GlyphCollection, glyph: int) -> list[tuple[str, str]]:
    """Names and real values: the features, the colour, and a classifier's prediction."""
    data = artist.data
    rows = data.source
    row = data.ids[glyph]
    names = [text_of(scale.column) for scale in rows.spec.values()]
    if artist.shape.feature_names:
        features = (text_of(feature).replace("_", " ") for feature in rows.spec)
        names = [f"{name} ({feature})" for name, feature in zip(names, features, strict=True)]
    if data.aggregate:
        return _summary(data.aggregate, rows, row, names)
    values = zip(rows.spec.values(), rows.numbers([row]), strict=True)
    lines = list(zip(names, (s.unit.text(value[0], _DIGITS) for s, value in values), strict=True))
    lines += _color(rows.colors, row)
    if rows.classification:
        lines += _prediction(rows.classification.outcome, row)
    return lines


def _color(colors: Colors, row: int) -> list[tuple[str, str]]:
    if colors.gradient and colors.numbers is not None:
        return [(colors.title, colors.gradient.scale.unit.text(colors.numbers[row], _DIGITS))]
    if colors.title and colors.codes is not None and not colors.predicted:
        return [(colors.title, (*colors.names, "missing")[colors.codes[row]])]
    return []


def _summary(
    aggregate: Aggregate, rows: Rows, group: int, names: list[str]
) -> list[tuple[str, str]]:
    counts = aggregate.grouping.counts
    lines = [] if counts is None else [("rows", f"{counts[group]:,}")]
    for i, (name, scale) in enumerate(zip(names, rows.spec.values(), strict=True)):
        center = aggregate.center[group, i]
        text = scale.text(center)
        if scale.unit.is_binary and not np.isnan(center):
            text = f"{center:.0%} {scale.unit.text(1)}"
        if aggregate.low is not None and aggregate.high is not None:
            low, high = aggregate.low[group, i], aggregate.high[group, i]
            text += f" ({scale.text(low)} to {scale.text(high)})" if low < high else ""
        lines.append((name, text))
    colors = aggregate.colors
    if aggregate.mix is None:
        lines += _color(colors, group)
    else:
        shares = aggregate.mix[group] / counts[group]
        commonest = np.argsort(-shares, kind="stable")[
            : min(_MOST_CLASSES, np.count_nonzero(shares))
        ]
        classes = (*colors.names, "missing")
        lines.append((colors.title, ", ".join(f"{classes[i]} {shares[i]:.0%}" for i in commonest)))
    if aggregate.wrong is not None:
        lines.append(("misclassified", f"{aggregate.wrong[group]:,}"))
    return lines


def _prediction(outcome: Outcome, row: int) -> list[tuple[str, str]]:
    classes = [text_of(name) for name in outcome.classes]
    predicted = (*classes, "not classified")[outcome.predicted[row]]
    if not np.isnan(outcome.confidence[row]):
        predicted += f" ({outcome.confidence[row]:.1%})"
    truth = (*classes, "unknown")[outcome.truth[row]]
    return [("predicted", predicted), (f"true {text_of(outcome.target)}", truth)]
