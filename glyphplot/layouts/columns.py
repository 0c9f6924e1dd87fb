"""Glyphs at the values of two columns, ``x`` and ``y``."""

from ..arguments import Source
from ..arrangements.plane import Plane
from ..arrays import Floats
from ..classify.regions import PlaneClassifier
from ..options import Options
from ..rows.coordinates import Coordinate
from ..rows.rows import Rows
from ..tables.table import Table
from .plane import OnPlane


class AtColumns(OnPlane):
    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.name = "x"
        options.forbid("x", ["layout"], "both say where the glyphs go")

    def plane(self, rows: Rows) -> Plane:
        options = self.options
        (across, xs), (up, ys) = (
            _read(rows.table, options.x, "x"),
            _read(rows.table, options.y, "y"),
        )
        lacking = f"no finite {across.label} or {up.label}"
        plane = Plane((xs, ys), (across.label, up.label), lacking, (across, up))
        if options.transform is None or options.ax is None:
            return plane
        return plane.projected(options.transform, options.ax)

    def classifier(self, rows: Rows) -> PlaneClassifier | None:
        outcome, x, y = rows.outcome, self.options.x, self.options.y
        if outcome is None or outcome.x is None or self.options.transform is not None:
            return None
        predictors = outcome.predictors
        are_numbers = all(unit.kind == "number" for unit in predictors.units)
        are_columns = rows.table.has(x) and rows.table.has(y)
        if are_numbers and are_columns and predictors.columns in ([x, y], [y, x]):
            return PlaneClassifier(outcome, swapped=predictors.columns != [x, y])
        return None


def _read(table: Table, source: Source, option: str) -> tuple[Coordinate, Floats]:
    coordinate = Coordinate.of(table.column(source, option).usable())
    return coordinate, coordinate.numbers(table.series(source, option))
