"""A classifier's mistakes and doubts as marks on rows."""

import string
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from matplotlib.colors import to_hex

from ..classify.result import Outcome
from ..drawing.marks import DOUBT_BELOW, Rows
from .coloring import Coloring

_PLAIN_BADGE = "#ffffff"


def with_verdicts(
    rows: Rows, outcome: Outcome, names: Sequence[str], by_class: Coloring | None
) -> Rows:
    """``by_class`` is the colouring by predicted class, if that is how the rows are coloured."""
    colors = [to_hex(each) for each in by_class.swatches.tolist()] if by_class else None
    badges = zip(badge_codes(names), colors or [_PLAIN_BADGE] * len(names), strict=False)
    confidence = outcome.confidence
    return replace(
        rows,
        wrong=np.where(outcome.wrong, outcome.truth, -1),
        doubt=np.where(confidence < DOUBT_BELOW - 1e-9, confidence, np.nan),
        badges=tuple(badges),
    )


def badge_codes(names: Sequence[str]) -> list[str]:
    """One or two characters for each class: from its name where that tells them apart."""
    short = [name if len(name) <= 2 else name[:1].upper() for name in names]
    for codes in (short, [name[:2].strip() for name in names]):
        if len(set(codes)) == len(codes) and all(c.isascii() and c.strip() for c in codes):
            return codes
    if len(names) <= len(string.ascii_uppercase):
        return list(string.ascii_uppercase[: len(names)])
    return [str(i + 1) for i in range(len(names))]
