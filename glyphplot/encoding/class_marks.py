"""The marks for what a classifier made of each row."""

import itertools
import string
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from matplotlib.colors import to_hex

from ..arrays import Floats, Ints, Mask, PerGlyph
from ..classify.result import Outcome
from ..rows.colors import Colors
from ..tables.formatting import text_of

PLAIN_BADGE = "#ffffff"


class Badge(NamedTuple):
    text: str
    color: str


@dataclass(frozen=True)
class ClassMarks(PerGlyph):
    """A mistake is marked with the class that its colour does not show.

    Attributes
    ----------
    badges
        A letter and a colour for each class.
    badged, ringed
        The true class of a glyph that has a badge, and the predicted of one with a ring; else -1.
    doubt
        The posterior where that is low; else NaN.
    held_out
        Whether the row was not trained on, if others were.
    """

    badges: tuple[Badge, ...]
    badged: Ints
    ringed: Ints
    doubt: Floats
    held_out: Mask | None = None


def class_marks(outcome: Outcome, rows: Ints, colors: Colors, colored_by_truth: bool) -> ClassMarks:
    texts = _short_codes([text_of(name) for name in outcome.classes])
    fills = map(to_hex, colors.swatches) if colors.by_classifier else itertools.repeat(PLAIN_BADGE)
    badges = tuple(map(Badge, texts, fills))
    wrong = outcome.wrong[rows]
    none = np.full(len(rows), -1)
    if colored_by_truth:
        ringed = np.where(wrong, outcome.predicted[rows], -1)
        held_out = outcome.tested[rows] if (outcome.trained & ~outcome.tested).any() else None
        return ClassMarks(badges, none, ringed, np.full(len(rows), np.nan), held_out)
    confidence = outcome.confidence[rows]
    doubt = np.where(confidence < (outcome.doubt or 0) - 1e-9, confidence, np.nan)
    return ClassMarks(badges, np.where(wrong, outcome.truth[rows], -1), none, doubt)


def _short_codes(names: Sequence[str]) -> list[str]:
    """One or two characters for each class: from its name where that tells them apart."""
    initials = [name if len(name) <= 2 else name[:1].upper() for name in names]
    for codes in (initials, [name[:2].strip() for name in names]):
        if len(set(codes)) == len(codes) and all(c.isascii() and c.strip() for c in codes):
            return codes
    if len(names) <= len(string.ascii_uppercase):
        return list(string.ascii_uppercase[: len(names)])
    return [str(i + 1) for i in range(len(names))]
