"""What a reader who points at a glyph is told."""

import numpy as np
import pandas as pd

from ..arrays import Selection
from ..classify.result import Outcome
from ..drawing.collection import GlyphCollection
from ..scales.values import FittedScale
from ..stats.frame import Frame
from ..tables.formatting import as_list, number_text, text_of

_DIGITS = 10
_MOST_CLASSES = 4
_MOST_PARTS = 3

# A name and a value.
_Line = tuple[str, str]


def feature_names(artist: GlyphCollection) -> list[str]:
    spec = artist.data.frame.rows.spec
    names = [text_of(scale.column) for scale in spec.values()]
    if not artist.shape.feature_names:
        return names
    features = (text_of(feature).replace("_", " ") for feature in spec)
    return [f"{name} ({feature})" for name, feature in zip(names, features, strict=True)]


def tooltips(artist: GlyphCollection, glyphs: Selection) -> list[list[_Line]]:
    """For each glyph, names and real values: the features first, and then all else about it."""
    frame, ids = artist.data.frame, artist.data.ids[glyphs]
    names = feature_names(artist)
    scales = list(frame.rows.spec.values())
    others = [(text_of(each.name), as_list(pd.Index(each.iloc[ids]))) for each in frame.others]
    found = []
    for place, glyph in enumerate(ids):
        lines = [(names[i], _value(frame, scale, i, glyph)) for i, scale in enumerate(scales)]
        if frame.counts is not None:
            lines.append(("rows", f"{frame.counts[glyph]:,}"))
        lines += [(name, _text(values[place])) for name, values in others]
        lines += _color(frame, glyph)
        if frame.wrong is not None:
            lines.append(("misclassified", f"{frame.wrong[glyph]:,}"))
        if frame.outcome and frame.own_rows is not None:
            lines += _prediction(frame.outcome, frame.own_rows[glyph])
        found.append(lines)
    return found


def _value(frame: Frame, scale: FittedScale, feature: int, glyph: int) -> str:
    """A row's value in full, or a summary's with its spread."""
    center = frame.center[feature][glyph]
    if not frame.is_summary:
        return scale.unit.text(center, _DIGITS)
    text = frame.text(scale, center)
    if frame.is_share(scale) and not np.isnan(center):
        text += " ones" if scale.unit.kind == "number" else f" {scale.unit.text(1)}"
    if frame.low and frame.high:
        low, high = frame.low[feature][glyph], frame.high[feature][glyph]
        if low < high:
            text += f" ({frame.text(scale, low)} to {frame.text(scale, high)})"
    return text


def _text(value: object) -> str:
    if isinstance(value, float) and np.isfinite(value):
        return number_text(value, _DIGITS)
    return text_of(value) or "missing"


def _color(frame: Frame, glyph: int) -> list[_Line]:
    colors = frame.rows.colors if frame.mix is not None else frame.colors
    classes = (*colors.names, "missing")
    if frame.mix is not None:
        shares = frame.mix[glyph] / frame.mix[glyph].sum()
        listed = min(_MOST_CLASSES, np.count_nonzero(shares))
        commonest = np.argsort(-shares, kind="stable")[:listed]
        return [(colors.title, ", ".join(f"{classes[i]} {shares[i]:.0%}" for i in commonest))]
    if colors.gradient and colors.numbers is not None:
        return [(colors.title, colors.gradient.scale.unit.text(colors.numbers[glyph], _DIGITS))]
    if colors.title and colors.codes is not None and not colors.by_classifier:
        return [(colors.title, classes[colors.codes[glyph]])]
    return []


def _prediction(outcome: Outcome, row: int) -> list[_Line]:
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
