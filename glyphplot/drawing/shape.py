"""The shape protocol: from an n x k array of values to arrays of vertices."""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np

from ..arrays import Floats, Mask, Points, as_points
from ..errors import GlyphError, unknown
from .curves import rounded_box


@dataclass(frozen=True)
class Part:
    """One outline for each row, within -1..1 both ways.

    vertices
        An array of (rows, vertices, 2), or (rows, pieces, vertices, 2) for several outlines a
        row. Complex points may stand in for the last axis. One row serves all.
    shows
        The features that the part shows, by position or name. Where one is missing, the part is
        drawn dashed and empty.
    fill, line
        ``None``, a matplotlib colour, or a role: the row's ``"color"``, its ``"edge"`` (the same,
        if that is strong enough for a line), its translucent ``"wash"``, its opaque ``"tint"`` or
        its dark ``"shade"``; the theme's ``"ink"``, ``"muted"``, ``"faint"`` or ``"paper"``.
    closed, curved, dashed
        A curved outline is one vertex followed by three for each cubic Bézier piece.
    width
        The line's width, relative to the usual one for the glyph's size.
    where
        A mask of the rows, or of rows by pieces, that have this part.
    detail
        The size of an ornament. Its line fades away as that shrinks to a pixel.
    """

    vertices: Any
    _: KW_ONLY
    shows: int | str | Sequence[int | str] = ()
    fill: Any = None
    line: Any = "edge"
    closed: bool = True
    curved: bool = False
    dashed: bool = False
    width: float = 1.0
    where: Mask | None = None
    detail: float = np.inf

    @property
    def points(self) -> Points:
        """The vertices as complex points: (rows or 1, pieces, vertices)."""
        points = np.asarray(self.vertices)
        if not np.iscomplexobj(points):
            points = as_points(points) if points.shape[-1:] == (2,) else np.empty(0)
        if points.ndim not in (2, 3):
            raise GlyphError(
                "A Part's vertices must be an array of (rows, vertices, 2), "
                f"not {np.shape(self.vertices)}."
            )
        return points[:, None] if points.ndim == 2 else points

    def only(self, rows: Mask, **changes: Any) -> "Part":
        """This part for some of its rows, with other ``changes``."""
        where = rows[:, None]
        if self.where is not None:
            where = where & self.where.reshape(len(rows), -1)
        return replace(self, where=where, **changes)

    def shared(self) -> "Part":
        """A part that was made for one row, as one that every row has."""
        if self.where is None:
            return self
        kept = np.broadcast_to(self.where.reshape(-1), self.points.shape[1])
        return replace(self, vertices=self.points[:, kept], where=None)


@dataclass(frozen=True)
class Setting:
    """What a shape may adapt to. ``slots`` has the feature that each mapped column drives."""

    slots: tuple[int, ...] = ()
    rows: int = 1
    mistakes: int = 0
    colored: bool = False
    on_grid: bool = False
    reference: Floats | None = None


class Shape:
    """The geometry of a glyph. See ``Glyph`` for what a subclass declares."""

    feature_names: ClassVar[Sequence[str]] = ()
    aspect: ClassVar[float] = 1.0
    blank: ClassVar[float] = 0.5

    reference_look: ClassVar[str] = "Grey"
    mark_share: ClassVar[float | None] = None
    reference_in_key: ClassVar[bool] = False
    shares_a_web: ClassVar[bool] = False
    orders: ClassVar[Mapping[str, Sequence[str]]] = {}
    setting = Setting()

    def shape(self, values: Floats, missing: Mask) -> Sequence[Part]:
        """The parts of every row's glyph, from back to front."""
        raise NotImplementedError

    def with_reference(
        self, parts: Sequence[Part], reference: tuple[Floats, Mask], values: Floats
    ) -> Sequence[Part]:
        """The parts, together with those that show a reference profile."""
        ghosts = [
            replace(part.shared(), fill=None, line="muted", width=0.7)
            for part in self.shape(*reference)
            if self.shown_by(part) and not reference[1][0, self.shown_by(part)].any()
        ]
        return [*parts, *ghosts]

    def anchors(self, values: Floats, parts: Sequence[Part]) -> Points:
        """Where each feature's out-of-range mark goes (n x k): by default, atop its part."""
        spots = np.zeros(values.shape, dtype=complex)
        for part in parts:
            points = part.points.reshape(len(part.points), -1)
            top = points.real.mean(axis=1) + 1j * points.imag.max(axis=1)
            spots[:, self.shown_by(part)] = top[:, None]
        return spots

    def corners(self, values: Floats, missing: Mask, rows: Any) -> Points:
        """Where the marks for a wrong and for a doubtful class go (n or 1, by 2)."""
        across = 0.8 * self.aspect**0.5
        return np.array([[across + 0.8j, -across + 0.8j]])

    def emphasis(self, values: Floats, missing: Mask) -> list[Part]:
        """What makes a misclassified row stand out."""
        return [
            Part(rounded_box(max(self.aspect, 0.6) + 0.03, 1.03, 0.3)[None], line="ink", width=1.2)
        ]

    def reach(self, values: Floats) -> Floats:
        """How far each glyph extends from its centre, across and down (n or 1, by 2)."""
        return np.array([[self.aspect, 1.0]])

    def check_style(self) -> None:
        """Raise a ``GlyphError`` if an option is out of bounds."""

    def check_parts(self, mapped: Floats) -> None:
        """Try the shape on a row, so that a faulty one fails before there is a figure."""
        for part in self.shape(*self.prepare(mapped)):
            self.shown_by(part)
            if len(part.points) != len(mapped):
                raise GlyphError(f"A Part has {len(part.points)} rows for {len(mapped)} of values.")

    def key_steps(self, feature: str) -> int:
        """How many examples the key needs to explain a feature."""
        return 2

    @property
    def noun(self) -> str:
        return type(self).__name__.lower()

    def within(self, setting: Setting) -> Self:
        bound = copy.copy(self)
        object.__setattr__(bound, "setting", setting)
        return bound

    def spread(self, mapped: Any, neutral: Any) -> Any:
        """From a column for each mapped feature to one for every feature."""
        if not self.feature_names:
            return mapped
        full = np.full((len(mapped), len(self.feature_names)), neutral, dtype=mapped.dtype)
        full[:, self.setting.slots] = mapped
        return full

    def prepare(self, mapped: Floats) -> tuple[Floats, Mask]:
        """The arguments of ``shape``: gaps hold ``blank``, and unmapped features 0.5."""
        values = self.spread(mapped, 0.5)
        missing = np.isnan(values)
        return (np.where(missing, self.blank, values) if missing.any() else values), missing

    def shown_by(self, part: Part) -> list[int]:
        names = self.feature_names
        shows = [part.shows] if isinstance(part.shows, int | np.integer | str) else part.shows
        for name in shows:
            if isinstance(name, str) and name not in names:
                raise unknown(f"{self.noun} feature", name, names)
        return [names.index(each) if isinstance(each, str) else each for each in shows]
