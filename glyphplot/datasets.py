"""The example tables that ship with the package."""

from importlib.resources import files

import pandas as pd

from .errors import check_choice

_INDEX_COLUMNS = {"mtcars": "model", "penguins": None, "states": "state"}


def load_dataset(name: str) -> pd.DataFrame:
    """Return a bundled table: ``"mtcars"``, ``"penguins"`` or ``"states"``.

    No network is used. The credits are in the package's ``data/README.md``.
    """
    check_choice("dataset", name, _INDEX_COLUMNS)
    with (files("glyphplot") / "data" / f"{name}.csv").open("rb") as file:
        return pd.read_csv(file, index_col=_INDEX_COLUMNS[name])
