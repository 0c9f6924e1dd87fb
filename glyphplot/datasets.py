"""The example tables that ship with the package."""

from importlib.resources import as_file, files

import pandas as pd

from .errors import check_choice

_FILES = {
    "diamonds": ("diamonds.csv.xz", None),
    "mtcars": ("mtcars.csv", "model"),
    "penguins": ("penguins.csv", None),
    "states": ("states.csv", "state"),
}
_GRADES = {
    "cut": ["Fair", "Good", "Very Good", "Premium", "Ideal"],
    "color": list("DEFGHIJ"),
    "clarity": ["I1", "SI2", "SI1", "VS2", "VS1", "VVS2", "VVS1", "IF"],
}


def load_dataset(name: str) -> pd.DataFrame:
    """Return a bundled table: ``"diamonds"``, ``"mtcars"``, ``"penguins"`` or ``"states"``.

    No network is used. The credits are in the package's ``data/README.md``.
    """
    check_choice("dataset", name, _FILES)
    file, index = _FILES[name]
    grades = {column: pd.CategoricalDtype(levels, True) for column, levels in _GRADES.items()}
    with as_file(files("glyphplot") / "data" / file) as path:
        return pd.read_csv(path, index_col=index, dtype=grades)
