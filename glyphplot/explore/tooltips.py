"""What a reader who points at a glyph is told."""

from typing import Any

import numpy as np
import pandas as pd

from ..classify.result import Outcome
from ..drawing.collection import GlyphCollection
from ..encoding.aggregate import Aggregate
from ..rows.colors import Colors
from ..rows.rows import Rows
from ..tables.formatting import as_list, number_text, text_of

_DIGITS = 10
_MOST_CLASSES = 4
_MOST_PARTS = 3


def feature_names(artist: GlyphCollection) -> list[str]:
    spec = artist.data.source.spec
    names = [text_of(scale.column) for scale in spec.values()]
    if not artist.shape.feature_names:
        return names
    features = (text_of(feature).replace("_", " ") for feature in spec)
    return [f"{name} ({feature})" for name, feature in zip(names, features, strict=True)]


def tooltips(artist: GlyphCollection, glyphs: Any) -> list[list[tuple[str, str]]]:
    """For each glyph, names and real values: the features first, and then all else about it."""
    data = artist.data
    rows = data.source
    ids = data.ids[glyphs]
    names = feature_names(artist)
    if data.aggregate:
        return [_summary(data.aggregate, rows, group, names) for group in ids]
    columns = [
        (name, [scale.unit.text(number, _DIGITS) for number in numbers])
        for name, scale, numbers in zip(names, rows.spec.values(), rows.numbers(ids), strict=True)
    ]
    for series in other_columns(rows):
        values = as_list(pd.Index(series.iloc[ids]))
        columns.append((text_of(series.name), [_text(value) for value in values]))
    found = []
    for i, row in enumerate(ids):
        lines = [(name, texts[i]) for name, texts in columns] + _color(rows.colors, row)
        if rows.classification:
            lines += _prediction(rows.classification.outcome, row)
        found.append(lines)
    return found


def other_columns(rows: Rows) -> "list[pd.Series[Any]]":
    """Those that place a row, but are neither features nor its colour."""
    known = {*rows.spec.columns, rows.colors.column}
    found = {series.name: series for series in map(rows.table.series, rows.placed_by)}
    return [series for name, series in found.items() if name is None or name not in known]


def _text(value: object) -> str:
    is_number = isinstance(value, float) and np.isfinite(value)
    return number_text(value, _DIGITS) if is_number else text_of(value) or "missing"  # type: ignore[arg-type]


def _color(colors: Colors, row: int) -> list[tuple[str, str]]:
    if colors.gradient and colors.numbers is not None:
        return [(colors.title, colors.gradient.scale.unit.text(colors.numbers[row], _DIGITS))]
    if colors.title and colors.codes is not None and not (colors.predicted or colors.true):
        return [(colors.title, (*colors.names, "missing")[colors.codes[row]])]
    return []


def _summary(
    aggregate: Aggregate, rows: Rows, group: int, names: list[str]
) -> list[tuple[str, str]]:
    counts = aggregate.grouping.counts
    lines = []
    for i, (name, scale) in enumerate(zip(names, rows.spec.values(), strict=True)):
        center = aggregate.center[group, i]
        text = scale.text(center)
        if scale.unit.is_binary and not np.isnan(center):
            text = f"{center:.0%} {scale.unit.text(1)}"
        if aggregate.low is not None and aggregate.high is not None:
            low, high = aggregate.low[group, i], aggregate.high[group, i]
            text += f" ({scale.text(low)} to {scale.text(high)})" if low < high else ""
        lines.append((name, text))
    if counts is not None:
        lines.append(("rows", f"{counts[group]:,}"))
    if blocks := aggregate.grouping.blocks:
        lines.append(("group", blocks.headings[blocks.codes[group]]))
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
    lines = [("predicted", predicted), (f"true {text_of(outcome.target)}", truth)]
    if outcome.discriminants is None:
        return lines
    why = ""
    if explanation := outcome.explain(row):
        parts, rival = explanation
        largest = sorted(parts.items(), key=lambda part: -abs(part[1]))[:_MOST_PARTS]
        why = f"against {classes[rival]}, " + ", ".join(
            f"{text_of(name)} {part:+.1f}" for name, part in largest
        )
    return [*lines, ("log odds", why)]
