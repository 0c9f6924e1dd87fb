"""The small lettered discs that give a misclassified row's true class."""

import string
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from matplotlib.colors import to_hex

from ..rows.colors import Colors
from ..tables.formatting import text_of

_PLAIN_BADGE = "#ffffff"


class Badge(NamedTuple):
    text: str
    color: str


def class_badges(classes: Sequence[Hashable], colors: Colors) -> tuple[Badge, ...]:
    """A badge for each class, in its colour if rows are coloured by those classes."""
    texts = _short_codes([text_of(name) for name in classes])
    if not (colors.predicted or colors.true):
        return tuple(Badge(text, _PLAIN_BADGE) for text in texts)
    return tuple(map(Badge, texts, map(to_hex, colors.swatches.tolist())))


def _short_codes(names: Sequence[str]) -> list[str]:
    """One or two characters for each class: from its name where that tells them apart."""
    initials = [name if len(name) <= 2 else name[:1].upper() for name in names]
    for codes in (initials, [name[:2].strip() for name in names]):
        if len(set(codes)) == len(codes) and all(c.isascii() and c.strip() for c in codes):
            return codes
    if len(names) <= len(string.ascii_uppercase):
        return list(string.ascii_uppercase[: len(names)])
    return [str(i + 1) for i in range(len(names))]
