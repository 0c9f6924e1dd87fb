"""A last row of totals, which would flatten every column if it were drawn as a row."""

import re

import numpy as np
import pandas as pd

_TOTAL = re.compile(r"\s*((grand|overall) )?(totals?|sum|all)\b:?\s*", re.I)
# Published totals are of unrounded figures.
_TOLERANCE = 0.005


def total_row_name(frame: pd.DataFrame) -> str | None:
    """The name of the last row if it is called a total and is the others' sum; else ``None``."""
    if len(frame) < 3:
        return None
    label = frame.index[-1]
    cells = [*(label if isinstance(label, tuple) else [label]), *frame.iloc[-1, :3]]
    names = [cell for cell in cells if isinstance(cell, str) and _TOTAL.fullmatch(cell)]
    if not names:
        return None
    numbers = frame.select_dtypes("number", exclude="timedelta")
    last = numbers.iloc[-1].to_numpy(dtype=float, na_value=np.nan)
    sums = numbers.iloc[:-1].sum().to_numpy(dtype=float, na_value=np.nan)
    # A rate or an average may stand among the sums.
    matches = np.isclose(last, sums, rtol=_TOLERANCE, atol=0) & (last != 0)
    return names[0] if matches.any() else None
