"""One glyph for many rows, from table to PNG, beside the bare sums that others would start with."""

import io
import tracemalloc
from functools import partial

import numpy as np
import pandas as pd

import glyphplot as gp

from .harness import seconds, show

COLUMNS = [f"v{i}" for i in range(8)]
QUARTILES = [0.25, 0.5, 0.75]


def blobs(rows, kinds=12):
    """A synthetic table of overlapping kinds of row, with a key of 150 levels."""
    rng = np.random.default_rng(0)
    centers, kind = rng.normal(0, 2, (len(COLUMNS), kinds)), rng.integers(kinds, size=rows)
    columns = {
        c: row[kind] + rng.normal(size=rows) for c, row in zip(COLUMNS, centers, strict=True)
    }
    return pd.DataFrame(columns).assign(key=rng.integers(150, size=rows))


def drawn(data, **options):
    return lambda: gp.stars(data, COLUMNS, **options).save(io.BytesIO())


def extra_memory(job, data):
    """The most that a job allocates, as a share of its table's size."""
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{peak / data.memory_usage().sum():.0%}"


def beside(mine, peer):
    theirs = seconds(peer, 3, 8)
    return f"{theirs:.2f}", f"{theirs / mine:.1f}x"


def beside_quartiles(name, data, job, groups):
    """The peers are given their own kind of table, with each row's group in it."""
    import polars as pl

    keyed = data[COLUMNS].assign(group=groups)
    frame = pl.from_pandas(keyed)
    quartiles = [pl.col(COLUMNS).quantile(q, "linear").name.suffix(f" {q}") for q in QUARTILES]
    mine = seconds(job)
    pandas = beside(mine, lambda: keyed.groupby("group").quantile(QUARTILES))
    polars = beside(mine, lambda: frame.group_by("group").agg(quartiles))
    return name, f"{mine:.2f}", extra_memory(job, data), *pandas, *polars


def groups():
    data = blobs(10_000_000)
    few = data.assign(key=data.key % 6 + 6 * (data.v0 > 0))
    yield beside_quartiles("by 12 levels, each described", few, drawn(few, by="key"), few.key)
    yield beside_quartiles("by 150 levels", data, drawn(data, by="key"), data.key)
    job = partial(gp.stars, data, COLUMNS, by="key")
    yield beside_quartiles("the same, without saving", data, job, data.key)
    job = drawn(data.groupby("key"))
    yield beside_quartiles("the same, from a GroupBy", data, job, data.key)
    cells = gp.stars(data, COLUMNS, x="v0", y="v1").summary.members
    yield beside_quartiles("binned on x and y", data, drawn(data, x="v0", y="v1"), cells)


def run():
    ours = ["Our s", "Memory, of the table's"]
    header = ["Work", *ours, "pandas' s", "Over pandas", "polars' s", "Over polars"]
    show("Summaries of 10,000,000 x 8", header, groups())
