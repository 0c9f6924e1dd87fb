"""The shape protocol: from an n x k array of values to arrays of vertices."""

import copy
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, ClassVar, TypeVar

import numpy as np
from matplotlib.typing import ColorType
from numpy.typing import ArrayLike, NDArray

from ..arrays import Floats, Ints, Mask, Points, Sides, any_in_row, as_points
from ..encoding.glyph_data import GlyphData
from ..errors import GlyphError, noun_of, unknown
from ..rows.reference import Reference
from ..scales.spec import Origin, Spec
from .curves import CIRCLE, rounded_box, whiskers

# A role, a matplotlib colour, or nothing.
Ink = ColorType | None
# Past the first count, whiskers get thinner; past the second, they are plain grey lines.
_ROOMY_WHISKERS = 6
_MOST_CAPPED = 12


@dataclass(frozen=True)
class Part:
    """One outline for each row, within -1..1 both ways.

    Parameters
    ----------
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

    vertices: ArrayLike = ()
    _: KW_ONLY
    shows: int | str | Sequence[int | str] = ()
    fill: Ink = None
    line: Ink = "edge"
    closed: bool = True
    curved: bool = False
    dashed: bool = False
    width: float = 1.0
    where: Mask | None = None
    detail: float = np.inf

    @property
    def points(self) -> Points:
        """The vertices as complex points: (rows or 1, pieces, vertices)."""
        given = np.asarray(self.vertices)
        points: Points = np.empty(0, dtype=complex)
        if np.iscomplexobj(given):
            points = given.astype(complex, copy=False)
        elif given.shape[-1:] == (2,):
            points = as_points(given.real)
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

    def moved(self, scale: float | Floats, shift: complex, line_scale: float = 1.0) -> "Part":
        """This part scaled about the glyph's centre, alike or row by row, and then shifted."""
        scale = np.reshape(scale, (-1, 1, 1))
        return replace(self, vertices=self.points * scale + shift, width=self.width * line_scale)

    def shared(self) -> "Part":
        """A part that was made for one row, as one that every row has."""
        if self.where is None or len(self.where) > 1:
            return self
        kept = np.broadcast_to(self.where.reshape(-1), self.points.shape[1])
        return replace(self, vertices=self.points[:, kept], where=None)


def whisker_parts(start: Points, end: Points, cap: complex | Points, count: int = 1) -> list[Part]:
    """Whiskers with a pale edge, so that they show on any fill. NaN ends have none.

    They get thinner on a smaller glyph, and as a greater ``count`` leaves each less room.
    """
    room = min(1, _ROOMY_WHISKERS / count)
    outline = whiskers(start, end, cap * (count <= _MOST_CAPPED))
    line = Part(
        outline,
        line="muted" if count > _MOST_CAPPED else "ink",
        width=0.5 * room**0.5,
        closed=False,
        where=~np.isnan(start + end),
        detail=0.2,
    )
    edge = [replace(line, line="paper", width=2.2 * line.width)] * (count <= _MOST_CAPPED)
    return [*edge, line]


@dataclass(frozen=True)
class Hairline:
    """A plain, opaque line of at most a pixel, which looks the same as the rim of a fill.

    ``width`` is in radii, and ``in_color`` is whether the row's edge is its colour.
    """

    width: float
    in_color: bool


@dataclass(frozen=True)
class Context:
    """What a shape may adapt to.

    Attributes
    ----------
    spec, mapped
        The scales, and the position of the feature that each drives.
    overlaid, mistakes
        How many glyphs lie on one another, and how many are misclassified.
    colored, color_chosen
        Whether the glyphs' colours differ, and whether the user gave them.
    summary, bars_apart
        Whether a glyph stands for many rows, and whether their bars stand by its name instead.
    hairline
        The usual line, while it is being drawn as one.
    """

    spec: Spec = field(default_factory=lambda: Spec({}, Origin()))
    mapped: tuple[int, ...] = ()
    overlaid: int = 1
    mistakes: int = 0
    colored: bool = False
    color_chosen: bool = False
    on_grid: bool = False
    summary: bool = False
    bars_apart: bool = False
    reference: Reference | None = None
    hairline: Hairline | None = None

    @property
    def columns(self) -> list[Hashable]:
        return self.spec.columns

    @property
    def zero(self) -> float | None:
        """The value at which zero is drawn, if all features share a scale that runs through it."""
        shared = self.spec.shared_scale
        return shared.zero if shared else None

    @property
    def baseline(self) -> float | None:
        """The value that is nearest to zero, on any scale that all features share."""
        shared = self.spec.shared_scale
        return shared.baseline if shared else None


class Shape:
    """The geometry of a glyph. Only ``shape`` must be written; ``Glyph`` describes the rest."""

    feature_names: ClassVar[Sequence[str]] = ()
    aspect: ClassVar[float] = 1.0
    blank: ClassVar[float] = 0.5
    key_caption: ClassVar[str] = ""
    reference_caption: ClassVar[str] = "Grey line"
    reference_in_key: ClassVar[bool] = False
    spread_caption: ClassVar[str] = "Small ones, left to right"
    gap_symbols: ClassVar[Mapping[str, str]] = {}
    natural_size: ClassVar[float | None] = None
    arrow_fill: ClassVar[str] = "ink"
    # A glyph that is all lines tells classes apart in print by dashes, rather than hatches.
    has_fill: ClassVar[bool] = True
    glyph_context = Context()

    def shape(self, values: Floats, missing: Mask) -> Sequence[Part]:
        """The parts of every glyph, from back to front."""
        raise NotImplementedError

    def add_reference(
        self, parts: Sequence[Part], reference: tuple[Floats, Mask], values: Floats
    ) -> Sequence[Part]:
        """The parts, with those of a reference profile: one for all, or one each."""
        outlines = [
            part.only(
                ~any_in_row(reference[1][:, shown]), fill=None, line="muted", width=0.7
            ).shared()
            for part in self.shape(*reference)
            if (shown := features_of(self, part))
        ]
        return [*parts, *outlines]

    def add_spread(
        self, parts: Sequence[Part], values: Floats, low: Floats, high: Floats
    ) -> Sequence[Part] | None:
        """The parts, together with those that show a summary's spread, which is NaN where none.

        ``None`` leaves it to two small glyphs, for the low and the high values.
        """
        return None

    def arrow_positions(
        self, values: Floats, outside: Sides | Mask, parts: Sequence[Part]
    ) -> Points:
        """Where each feature's out-of-range mark goes (n x k): by default, at its value or part."""
        if (positions := self.value_positions(values)) is not None:
            return positions
        spots = np.zeros(values.shape, dtype=complex)
        for part in parts:
            points = part.points.reshape(len(part.points), -1)
            top = points.real.mean(axis=1) + 1j * points.imag.max(axis=1)
            spots[:, features_of(self, part)] = top[:, None]
        return spots

    def directions(self, count: int) -> Points:
        """Where the names of so many features stand around a round glyph."""
        return np.exp(2j * np.pi * np.arange(count) / count)

    def value_positions(self, values: Floats) -> Points | None:
        """Where each value is printed (n x k), if the glyph has places for that."""
        return None

    def badge_positions(self, values: Floats, missing: Mask, ids: Ints) -> Points:
        """Where the marks for a wrong and for a doubtful class go (n or 1, by 2)."""
        across = 0.8 * self.aspect**0.5
        return np.array([[across + 0.8j, -across + 0.8j]])

    def mistake_outline(self, values: Floats, missing: Mask) -> list[Part]:
        """What makes a misclassified row stand out."""
        frame = rounded_box(max(self.aspect, 0.6) + 0.03, 1.03, 0.3)
        return [Part(frame[None], line="ink", width=1.2)]

    def half_extents(self, values: Floats) -> Floats:
        """How far each glyph extends from its centre, across and down (n or 1, by 2)."""
        return np.array([[self.aspect, 1.0]])

    def has_bars(self, data: GlyphData) -> bool:
        """Whether a summary's count and classes are drawn as bars under it."""
        return True

    @property
    def is_series(self) -> bool:
        """Whether its columns run from left to right."""
        return False

    @property
    def hides_column_colors(self) -> bool:
        """Whether the rows' colours replace the columns', which the key must then lack."""
        return False

    def key_steps(self, feature: str) -> int:
        """How many examples the key needs to explain a feature."""
        return 2


_Shape = TypeVar("_Shape", bound=Shape)
_Scalar = TypeVar("_Scalar", bound=np.generic)


def in_context(shape: _Shape, **changes: Any) -> _Shape:
    """A copy of a shape, with changes to its context."""
    bound = copy.copy(shape)
    object.__setattr__(bound, "glyph_context", replace(shape.glyph_context, **changes))
    return bound


def all_features(shape: Shape, mapped: NDArray[_Scalar], neutral: float) -> NDArray[_Scalar]:
    """From a column for each mapped feature to one for every feature."""
    if not shape.feature_names:
        return mapped
    full = np.full((len(mapped), len(shape.feature_names)), neutral, dtype=mapped.dtype)
    full[:, shape.glyph_context.mapped] = mapped
    return full


def shape_arguments(shape: Shape, mapped: Floats) -> tuple[Floats, Mask]:
    """The arguments of ``shape``: gaps hold ``blank``, and unmapped features 0.5."""
    values = all_features(shape, mapped, 0.5)
    missing = np.isnan(values)
    if missing.any():
        values = np.where(missing, shape.blank, values)
    return values, missing


def features_of(shape: Shape, part: Part) -> list[int]:
    """The positions of the features that a part shows."""
    names = shape.feature_names
    shows = [part.shows] if isinstance(part.shows, int | np.integer | str) else part.shows
    for name in shows:
        if isinstance(name, str) and name not in names:
            raise unknown(f"{noun_of(shape)} feature", name, names)
    return [names.index(each) if isinstance(each, str) else each for each in shows]


def bind(shape: _Shape, data: GlyphData, on_grid: bool, overlaid: int = 1) -> _Shape:
    """A shape in the context of its data. It is tried on one glyph, so that it fails early."""
    names = shape.feature_names
    bound = in_context(
        shape,
        spec=data.spec,
        mapped=tuple(names.index(str(name)) if names else i for i, name in enumerate(data.spec)),
        overlaid=overlaid,
        mistakes=int(np.count_nonzero(data.is_wrong)),
        colored=data.colors.varies,
        color_chosen=data.frame.rows.colors.chosen,
        on_grid=on_grid,
        summary=data.is_summary,
        reference=data.reference,
    )
    for part in bound.shape(*shape_arguments(bound, data.values[:1])):
        features_of(bound, part)
        if len(part.points) != 1:
            raise GlyphError(f"A Part has {len(part.points)} rows for 1 of values.")
    return bound


def color_band(inside: float) -> list[Part]:
    """A ring in the row's colour, a little outside wedges that reach to the radius ``inside``."""
    return [
        Part(CIRCLE[None], fill="color", line=None, curved=True),
        Part(CIRCLE[None] * (inside + 0.04), fill="paper", line=None, curved=True),
    ]
