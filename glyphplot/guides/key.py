"""A key to the features, and the words that every kind of key shares."""

from collections.abc import Callable, Iterator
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
    equal_widths,
    paragraph,
    stacked,
    text_size,
)

_MOST_LISTED = 12
# In points: the width of a run-in list beside the plot, and below it.
_PARAGRAPH_WIDTHS = (88.0, 152.0)


@dataclass(frozen=True)
class Key:
    """Each glyph supplies one. ``boxes`` explains the features of a shape in its context.

    A glyph whose names can stand around it has a key for the rest of a ``close_up``.
    """

    boxes: Callable[[Shape, Style], list[Box]]
    most_named: int = 128
    close_up: "Key | None" = None

    def notes(self, spec: Spec, style: Style) -> Iterator[str]:
        """What the default scale did in place of min-max, and whether names were left out."""
        for reason in dict.fromkeys(scale.reason for scale in spec.values() if scale.reason):
            labels = [scale.label for scale in spec.values() if scale.reason == reason]
            columns = "All columns" if len(labels) == len(spec) > 2 else name_list(labels, style)
            yield f"{columns}: {reason}."
        if len(spec) > self.most_named:
            yield f"Not all {counted(len(spec), 'variable')} are named here; plot.spec has them."


def shared_range(spec: Spec) -> str:
    shared = spec.shared_scale
    return f"All are {shared.describe()}." if shared and (len(spec) > 1 or spec.row_wise) else ""


def name_list(names: list[str], style: Style) -> str:
    shown = [style.font.wrap(name, SMALL_SIZE, TEXT_WIDTH - 10) for name in names[:_MOST_LISTED]]
    more = f" and {len(names) - len(shown):,} more" if len(names) > len(shown) else ""
    return ", ".join(shown) + more


def plain_list(texts: list[str], style: Style) -> list[Box]:
    """A line for each text or, in the most compact key, one paragraph."""
    if style.compact > 2:
        unbroken = [text.replace(" ", "\u00a0") if len(text) < 24 else text for text in texts]
        run_in = paragraph(
            "; ".join(unbroken), style, width=_PARAGRAPH_WIDTHS[style.wide], lines=200
        )
        return [replace(run_in, section="names")]
    return equal_widths(
        [replace(paragraph(text, style, lines=4), section="names") for text in texts]
    )


def numbered_list(spec: Spec, style: Style) -> list[Box]:
    scales = list(spec.values())
    names = style.bold.wrap_all([scale.label for scale in scales], TEXT_SIZE, 4 * TEXT_WIDTH)
    names = [f"{i + 1}. {name}" for i, name in enumerate(names)]
    pairs = zip(names, ["" if shared_range(spec) else s.describe() for s in scales], strict=True)
    if style.compact:
        return plain_list([": ".join(filter(None, pair)) for pair in pairs], style)
    return equal_widths([entry(name, extent, "names", style) for name, extent in pairs])


def entry(name: str, note: str, section: str, style: Style) -> Box:
    heading = paragraph(name, style, text_size(style), lines=5, bold=True)
    below = [paragraph(note, style, lines=40, muted=True)] if note else []
    return stacked([heading, *below], 0.5, section)
