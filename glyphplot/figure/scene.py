"""All that a plot shows, worked out and checked before any figure exists."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..algorithms import dodge, similar
from ..algorithms.pca import principal_plane
from ..arrays import Floats, Ints
from ..classify.base import BaseClassifier
from ..drawing.shape import Shape
from ..drawing.web import Web, marked_rows
from ..encoding.coloring import color_each
from ..encoding.encoding import Encoding
from ..encoding.palette import CLASS_COLORS
from ..errors import GlyphError, check_flag, counted, listed, quoted, warn
from ..glyph import Glyph
from ..tables.formatting import text_of
from ..tables.table import Table
from .options import Options
from .plane import Plane, plane_for

MAX_GROUPS = 100


class Block(NamedTuple):
    heading: str | None
    rows: Ints


@dataclass(frozen=True)
class Scene:
    """``chosen`` has the rows of every page. ``reference`` names the reference profile."""

    encoding: Encoding
    shape: Shape
    options: Options
    chosen: Ints
    pages: list[list[Block]]
    plane: Plane | None
    reference: str
    notes: list[str]

    @property
    def aspect(self) -> float:
        """A glyph's width over its height, with a classifier's marks."""
        return 1.0 if self.encoding.rows.urgency.any() else self.shape.aspect

    @property
    def labelled(self) -> bool | None:
        """Whether labels were asked for or refused; ``None`` leaves it to the room."""
        label = self.options.get("label")
        return label if label is None else not isinstance(label, bool | np.bool_) or bool(label)


def build_scene(data: Any, glyph: Glyph, options: Options) -> Scene:
    table, get = Table(data), options.get
    chosen = np.arange(len(table)) if get("rows") is None else table.locate(get("rows"))
    _check_limits(len(chosen), options)
    each_its_own = glyph.shares_a_web and get("color") is None and len(chosen) <= len(CLASS_COLORS)
    encoding = glyph.encode(
        table, get("color"), None if each_its_own else get("palette"),
        label=get("label"), others=[get("group"), get("x"), get("y")],
    )  # fmt: skip
    if each_its_own:
        coloring = color_each(encoding.names, encoding.rows.values, chosen, get("palette"))
        encoding = replace(encoding, coloring=coloring)
    plane, notes = plane_for(encoding, options), list[str]()
    if encoding.names.column is not None:
        chosen = _keep(
            chosen,
            ~table.blank(chosen, encoding.names.column),
            "skipped (wholly blank)",
            table,
            notes,
        )
    if plane:
        placed = np.isfinite(plane.points[chosen]).all(axis=1)
        chosen = _keep(chosen, placed, f"not placed ({plane.lack})", table, notes)
        notes += plane.notes
    if get("sort") is not None:
        chosen = _sorted(table, chosen, get("sort"), get("ascending", True))
    blocks = _blocks(encoding, chosen, get("group"))
    pages = _pages(blocks, encoding.rows.values, options)
    profile, reference = _reference(encoding, get("reference"))
    most = max(len(block.rows) for page in pages for block in page)
    shape = encoding.bound(rows=most, on_grid=plane is None, reference=profile)
    if isinstance(shape, Web) and shape.as_density:
        flagged, drawn = marked_rows(encoding.rows, np.sort(chosen))
        if len(drawn) < flagged:
            notes.append(f"Marks are drawn for only some of the {counted(flagged)} that have them.")
    return Scene(encoding, shape, options, chosen, pages, plane, reference, notes)


def _check_limits(rows: int, options: Options) -> None:
    if options.get("dodge") and rows > dodge.MAX_ROWS:
        raise GlyphError(
            f"dodge moves at most {dodge.MAX_ROWS:,} glyphs, not {rows:,}. "
            "Use rows=, or layout='similar', in which none overlap."
        )
    if (
        options.get("layout") == "similar"
        and (options.get("per_page") or rows) > similar.MAX_ROWS < rows
    ):
        raise GlyphError(
            f"layout='similar' arranges at most {similar.MAX_ROWS:,} rows, not {rows:,}. "
            "Use per_page=, or layout='pca'."
        )


def _keep(chosen: Ints, kept: Any, fate: str, table: Table, notes: list[str]) -> Ints:
    """The ``kept`` rows. The others are counted in a warning, and in a note for the figure."""
    if not kept.all():
        note = f"{counted(np.count_nonzero(~kept))} {fate}"
        if not kept.any():
            raise GlyphError(f"There is nothing to draw: {note}.")
        warn(f"{note}: {listed(table.index[chosen[~kept]], 8)}.")
        notes.append(f"{note}.")
    return chosen.compress(kept)


def _sorted(table: Table, chosen: Ints, sort: Any, ascending: Any) -> Ints:
    sources = sort if isinstance(sort, list) else [sort]
    directions = ascending if isinstance(ascending, list | tuple) else [ascending] * len(sources)
    if len(directions) != len(sources) or not sources:
        raise GlyphError("sort needs at least one column, and ascending one direction for each.")
    keys = []
    for source, up in zip(sources, directions, strict=True):
        check_flag("ascending", up)
        keys.append(table.column(source, "sort").usable().numbers[chosen] * (1 if up else -1))
    return chosen[np.lexsort(keys[::-1])]


def _blocks(encoding: Encoding, chosen: Ints, group: Any) -> list[Block]:
    if group is None:
        return [Block(None, chosen)]
    if isinstance(group, BaseClassifier):
        assert encoding.classification is not None
        outcome = encoding.classification.outcome
        codes, classes = outcome.predicted[chosen], outcome.classes
        prefix, other = "Predicted ", "Not classified"
    else:
        column = encoding.table.classes(group, "group")
        codes, classes, name = column.codes[chosen], column.unit.levels, text_of(column.name)
        speaks = all(isinstance(each, str) and len(each) > 3 for each in classes)
        prefix, other = "" if speaks else f"{name} = ", f"{name} missing"
    codes = np.where(codes < 0, len(classes), codes)
    counts = np.bincount(codes)
    used = np.flatnonzero(counts)
    if len(used) > MAX_GROUPS:
        raise GlyphError(
            f"group makes {len(used):,} blocks; the limit is {MAX_GROUPS}. "
            "Bin the column with pd.cut, or use sort=."
        )
    members = np.split(chosen[codes.argsort(kind="stable")], counts[used].cumsum()[:-1])
    headings = [prefix + text_of(classes[i]) if i < len(classes) else other for i in used]
    return list(map(Block, headings, members))


def _pages(blocks: list[Block], values: Floats, options: Options) -> list[list[Block]]:
    """Pages of blocks, whose headings now count their rows."""
    total = sum(len(block.rows) for block in blocks)
    per_page, done = options.get("per_page") or total, 0
    pages: list[list[Block]] = [[] for _ in range(0, total, per_page)]
    if (options.get("page") or 1) > len(pages):
        raise GlyphError(f"There is no page {options['page']}: the last is {len(pages)}.")
    for heading, rows in blocks:
        if options.get("layout") == "similar" and len(pages) > 1:
            rows = rows[principal_plane(values[rows])[0][:, 0].argsort(kind="stable")]
        for piece in np.split(rows, range(per_page - done % per_page, len(rows), per_page)):
            count = f"{len(piece):,}" + (f" of {len(rows):,}" if len(piece) < len(rows) else "")
            pages[done // per_page].append(Block(heading and f"{heading} ({count})", piece))
            done += len(piece)
    return pages


def _reference(encoding: Encoding, reference: Any) -> tuple[Floats | None, str]:
    """The reference profile's values, and its name. Averages are taken in real units."""
    if reference is None:
        return None, ""
    if not (isinstance(reference, str) and reference in ("mean", "median")):
        rows = encoding.table.locate([reference], "reference")
        if len(rows) > 1:
            raise GlyphError(f"reference={quoted(reference)} names {len(rows)} rows, not one.")
        return encoding.rows.values[rows[0]], encoding.names[rows].texts()[0]
    centres = []
    for scale, numbers in zip(encoding.spec.values(), encoding.numbers, strict=True):
        # Unordered levels have no average, unless there are two: then it is a share.
        has_none = len(scale.unit.levels) > 2 and not scale.unit.ordered
        known = pd.Series(numbers[np.isfinite(numbers) & (not has_none)])
        centres.append(np.array([(known / len(numbers)).agg(reference) * len(numbers)]))
    name = f"the {reference} of all {counted(len(encoding.table))}"
    return encoding.spec.scaled(centres)[0][0], name
