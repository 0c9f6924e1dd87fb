"""The tiles that explain colours and a classifier's marks: a legend or a colorbar."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.legend import Legend
from matplotlib.patches import Patch
from matplotlib.transforms import Transform

from ..arrays import Floats, Mask, Points, codes_in_use
from ..drawing.collection import GlyphCollection
from ..drawing.fonts import LINE_SPACING, Font, text_height
from ..drawing.marks import DOUBT_BELOW, Rows
from ..drawing.shape import Part, Shape
from ..encoding.palette import MISSING_COLOR
from ..errors import counted
from ..tables.formatting import text_of
from ..tables.scales import FittedScale
from ..tables.ticks import round_ticks
from .scene import Scene
from .tiles import SMALL_SIZE, TEXT_ROOM, TEXT_SIZE, Tile, paragraph, stacked

_MOST_IN_A_COLUMN = 16
_MOST_BADGE_ENTRIES = 4
# In font sizes.
_HANDLE = 1.3
_HANDLE_GAP = 0.6
_SPACING = 0.3
_BAR = 130 + 9j


class Entry(NamedTuple):
    """A class's swatch and code, or a ``mark``."""

    text: str
    color: str = ""
    code: int | None = None
    mark: Rows | None = None


class _MarkAlone(Shape):
    """No glyph, so that a mark fills its place in the legend."""

    mark_share = 0.95

    def shape(self, values: Floats, missing: Mask) -> list[Part]:
        return []

    def emphasis(self, values: Floats, missing: Mask) -> list[Part]:
        return []

    def corners(self, values: Floats, missing: Mask, rows: Any) -> Points:
        return np.zeros((1, 2), dtype=complex)


@dataclass(frozen=True)
class LegendWidget:
    title: str
    bold: bool
    entries: list[Entry]

    @property
    def columns(self) -> list[list[Entry]]:
        count = -(-len(self.entries) // _MOST_IN_A_COLUMN)
        pieces = np.array_split(np.arange(len(self.entries)), count)
        return [[self.entries[i] for i in piece] for piece in pieces]

    def tile(self) -> Tile:
        font, lead = Font(), (_HANDLE + _HANDLE_GAP) * TEXT_SIZE
        width = sum(
            lead + TEXT_SIZE + max(font.width(e.text, TEXT_SIZE) for e in column)
            for column in self.columns
        )
        height = max(
            sum(text_height(e.text, TEXT_SIZE) + (_SPACING + 0.02) * TEXT_SIZE for e in column)
            for column in self.columns
        )
        if self.title:
            width = max(width, Font(self.bold).width(self.title, TEXT_SIZE) + 2)
            height += text_height(self.title, TEXT_SIZE) + _SPACING * TEXT_SIZE
        return Tile(complex(width, height), widgets=[(0, self)])

    def add(self, ax: Axes, at: complex, transform: Transform, scale: float, artist: Any) -> None:
        handles = [
            Patch(facecolor=entry.color, edgecolor="none")
            if entry.mark is None
            else GlyphCollection(_MarkAlone(), entry.mark, (0, 0), None)
            for entry in self.entries
        ]
        size, font = TEXT_SIZE * scale, Font()
        # The real texts are set afterwards, since a legend drops those that start with "_".
        legend = Legend(
            ax, handles, ["-"] * len(handles), loc="upper left", bbox_to_anchor=(at.real, at.imag),
            bbox_transform=transform, ncols=len(self.columns), fontsize=size, frameon=False,
            borderpad=0, borderaxespad=0, labelspacing=_SPACING, columnspacing=1, markerscale=1,
            handlelength=_HANDLE, handleheight=_HANDLE, handletextpad=_HANDLE_GAP, alignment="left",
        )  # fmt: skip
        legend.set_title(self.title)
        weight = "bold" if self.bold else "normal"
        legend.get_title().set(
            fontsize=size, fontweight=weight, linespacing=LINE_SPACING, **font.plain(self.title)
        )
        for text, handle, entry in zip(
            legend.get_texts(), legend.legend_handles, self.entries, strict=True
        ):
            text.set(text=entry.text, linespacing=LINE_SPACING, **font.plain(entry.text))
            if entry.code is not None and handle is not None:
                text.set_gid(f"class-name-{entry.code}")
                handle.set_gid(f"class-swatch-{entry.code}")
        if ax.legend_ is None:
            ax.legend_ = legend
            legend._remove_method = ax._remove_legend  # type: ignore[attr-defined]
        else:
            ax.add_artist(legend).set_clip_on(False)


@dataclass(frozen=True)
class ColorbarWidget:
    scale: FittedScale
    extend: str

    def ticks(self) -> list[tuple[float, str]]:
        font, ticks = Font(), []
        for most in (5, 3, 2):
            ticks = round_ticks(self.scale, most)
            widest = max(font.width(text, SMALL_SIZE) for _, text in ticks)
            if len(ticks) < 2 or np.diff([v for v, _ in ticks]).min() * _BAR.real > widest + 4:
                break
        return ticks

    def tile(self) -> Tile:
        font = Font()
        halves = [(v * _BAR.real, font.width(text, SMALL_SIZE) / 2) for v, text in self.ticks()]
        left = max(0, *(half - x for x, half in halves))
        right = max(_BAR.real, *(x + half for x, half in halves))
        return Tile(complex(left + right, _BAR.imag + 15), widgets=[(left, self)])

    def add(self, ax: Axes, at: complex, transform: Transform, scale: float, artist: Any) -> None:
        bounds = (at.real, at.imag - _BAR.imag, _BAR.real, _BAR.imag)
        inset = ax.inset_axes(bounds, transform=transform)
        bar = ax.figure.colorbar(artist, cax=inset, orientation="horizontal", extend=self.extend)
        values, texts = zip(*self.ticks(), strict=True)
        bar.set_ticks([self.scale.real(value) for value in values], labels=texts)
        inset.tick_params(
            labelsize=SMALL_SIZE * scale, length=2.5 * scale, pad=2 * scale, width=0.6
        )
        bar.outline.set_visible(False)


def color_tiles(scene: Scene) -> list[Tile]:
    encoding = scene.encoding
    coloring = encoding.coloring[scene.chosen]
    title = Font(bold=True).fit(coloring.title, TEXT_SIZE, TEXT_ROOM, 3)
    pieces, entries = [], []
    if coloring.scale and coloring.numbers is not None:
        ends = np.isneginf(coloring.numbers).any() + 2 * np.isposinf(coloring.numbers).any()
        pieces.append(paragraph(title, TEXT_SIZE, bold=True))
        if not np.isnan(coloring.scale.low):
            bar = ColorbarWidget(coloring.scale, ("neither", "min", "max", "both")[ends])
            pieces.append(bar.tile())
        title, entries = (
            "",
            [Entry("missing", MISSING_COLOR)] * bool(np.isnan(coloring.numbers).any()),
        )
    elif coloring.unit is not None or (coloring.names and scene.labelled is not False):
        assert coloring.codes is not None
        counts = np.bincount(coloring.codes + 1, minlength=len(coloring.names) + 1)
        for code, name in enumerate(_wrapped(coloring.names)):
            if counts[code + 1] or encoding.predicts_color:
                entries.append(Entry(name, to_hex(tuple(coloring.swatches[code])), code))
        if counts[0]:
            name = "not classified" if encoding.predicts_color else "missing"
            entries.append(Entry(name, MISSING_COLOR, -1))
    if encoding.classification is None:
        pieces += [LegendWidget(title, True, entries).tile()] if entries else []
    else:
        pieces += _classifier_tiles(scene, title, entries)
    return [stacked(pieces, 3, "colours")] if pieces else []


def _classifier_tiles(scene: Scene, title: str, entries: list[Entry]) -> list[Tile]:
    encoding = scene.encoding
    assert encoding.classification is not None
    outcome, rows = encoding.classification.outcome, encoding.rows
    assert rows.wrong is not None
    assert rows.doubt is not None
    summary = Font().fit(encoding.classification.summary, TEXT_SIZE, 2 * TEXT_ROOM, 2)
    seen = (outcome.predicted >= 0) & (outcome.truth >= 0) & ~outcome.tested
    if seen.any():
        summary += f"\nTraining: {outcome.wrong[seen].sum():,} of {counted(int(seen.sum()))} wrong"
    blank, names = np.zeros((1, 1)), [text_of(name) for name in outcome.classes]
    mistaken = codes_in_use(rows.wrong[scene.chosen])
    texts = {code: f"wrong: truly {names[code]}" for code in mistaken}
    if len(texts) > _MOST_BADGE_ENTRIES and all(
        code == name for (code, _), name in zip(rows.badges, names, strict=True)
    ):
        texts = {mistaken[0]: "wrong: the true class"}
    marks = [
        Entry(text, mark=Rows(blank, wrong=np.array([code]), badges=rows.badges))
        for code, text in zip(texts, _wrapped(list(texts.values())), strict=True)
    ]
    if not np.isnan(rows.doubt[scene.chosen]).all():
        text = f"doubtful: the pie is its\nposterior, if under {DOUBT_BELOW:.0%}"
        marks.append(Entry(text, mark=Rows(blank, doubt=np.array([0.7]))))
    heading = [paragraph(title, TEXT_SIZE, bold=True)] if title else []
    if encoding.predicts_color:
        return [*heading, LegendWidget(summary, False, entries + marks).tile()]
    colors = [LegendWidget(title, True, entries).tile()] if entries else []
    return [
        *colors,
        LegendWidget(summary, False, marks).tile() if marks else paragraph(summary, TEXT_SIZE),
    ]


def _wrapped(names: Sequence[str]) -> list[str]:
    return Font().fit_all(names, TEXT_SIZE, TEXT_ROOM - 20, 3)
