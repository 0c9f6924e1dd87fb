"""A key to the features, and the words that every kind of key shares."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from ..drawing.shape import Shape
from ..drawing.style import Style
from ..errors import counted
from ..scales.spec import Spec
from .boxes import (
    SMALL_SIZE,
    TEXT_SIZE,
    TEXT_WIDTH,
    Box,
    beside,
    paragraph,
    stacked,
    text_size,
)

# The names that a note lists, in a roomy key and in a compact one.
_MOST_LISTED = (12, 3)
# Up to this many columns, each has its name by the glyph in a key.
MOST_NAMED = 24
MOST_LISTED_COLUMNS = 128
# In points: that of a list's lines, in a narrow key and in a wide one.
_LIST_WIDTHS = (112.0, 210.0)


@dataclass(frozen=True)
class Key:
    """Each glyph supplies one. ``boxes`` explains the features of a shape in its context.

    A glyph whose names can stand around it has a key for the rest of a ``close_up``.
    """

    boxes: Callable[[Shape, Style], list[Box]]
    most_named: int = MOST_LISTED_COLUMNS
    close_up: "Key | None" = None

    def notes(self, spec: Spec, style: Style) -> Iterator[str]:
        """What the default scale did in place of min-max, and whether names were left out."""
        for reason in dict.fromkeys(scale.reason for scale in spec.values() if scale.reason):
            labels = [scale.label for scale in spec.values() if scale.reason == reason]
            columns = "All columns" if len(labels) == len(spec) > 2 else name_list(labels, style)
            yield f"{columns}: {reason}."
        if len(spec) > self.most_named:
            yield f"Only some of the {counted(len(spec), 'column')} are named here."


def _no_boxes(shape: Shape, style: Style) -> list[Box]:
    return []


NO_KEY = Key(_no_boxes)


def shared_range(spec: Spec) -> str:
    shared = spec.shared_scale
    return (
        f"All columns: {shared.describe()}." if shared and (len(spec) > 1 or spec.row_wise) else ""
    )


def name_list(names: list[str], style: Style) -> str:
    most = _MOST_LISTED[style.compact > 1]
    shown = [style.font.wrap(name, SMALL_SIZE, TEXT_WIDTH - 10) for name in names[:most]]
    more = f" and {len(names) - len(shown):,} more" if len(names) > len(shown) else ""
    return ", ".join(shown) + more


def plain_list(pairs: Iterable[tuple[str, str]], style: Style) -> list[Box]:
    """A line for each name and its note, in columns."""
    lines = (with_note(*pair, _LIST_WIDTHS[style.wide], style, bold=False) for pair in pairs)
    return [replace(box, section="names") for box in lines]


def with_note(name: str, note: str, width: float, style: Style, bold: bool = True) -> Box:
    """A name, with a quieter note beside it or, if that is too wide, under it."""
    first = paragraph(name, style, width=width, lines=3, bold=bold)
    second = paragraph(note, style, width=width, lines=40, muted=True)
    both = beside(first, second) if note else first
    return both if both.size.width <= width else stacked([first, second], 0)


def numbered_list(spec: Spec, style: Style) -> list[Box]:
    scales = list(spec.values())[:MOST_LISTED_COLUMNS]
    names = style.bold.wrap_all([scale.label for scale in scales], TEXT_SIZE, 4 * TEXT_WIDTH)
    names = [f"{i + 1}. {name}" for i, name in enumerate(names)]
    pairs = zip(names, ["" if shared_range(spec) else s.describe() for s in scales], strict=True)
    if style.compact:
        return plain_list(pairs, style)
    return [entry(name, extent, "names", style) for name, extent in pairs]


def entry(name: str, note: str, section: str, style: Style) -> Box:
    heading = paragraph(name, style, text_size(style), lines=5, bold=True)
    below = [paragraph(note, style, lines=40, muted=True)] if note else []
    return stacked([heading, *below], 0.5, section)
