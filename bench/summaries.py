"""One glyph for many rows, from table to PNG, beside the bare sums that others would start with."""

import io
import tracemalloc

import numpy as np
import pandas as pd

import glyphplot as gp

from .harness import seconds, show

COLUMNS = [f"v{i}" for i in range(8)]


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


def row(name, data, job, peer_name, peer):
    mine, theirs = seconds(job, 3), seconds(peer, 3, 8)
    times = f"{mine:.2f}", extra_memory(job, data), peer_name, f"{theirs:.2f}"
    return name, *times, f"{theirs / mine:.1f}x"


def rows():
    from sklearn.cluster import KMeans

    data = blobs(10_000_000)
    quartiles = "groupby().quantile"
    yield row(
        "10,000,000 x 8 by 150 levels", data, drawn(data, by="key"), quartiles,
        lambda: data.groupby("key")[COLUMNS].quantile([0.25, 0.5, 0.75]),
    )  # fmt: skip
    cells = gp.stars(data, COLUMNS, x="v0", y="v1").summary.members
    yield row(
        "the same, binned on x and y", data, drawn(data, x="v0", y="v1"), quartiles,
        lambda: data.groupby(cells)[COLUMNS].quantile([0.25, 0.5, 0.75]),
    )  # fmt: skip
    data = blobs(1_000_000)
    scaled = gp.stars(data, COLUMNS).values
    name, kmeans = "1,000,000 x 8, default", KMeans(48, random_state=0)
    yield row(name, data, drawn(data), "KMeans(48).fit", lambda: kmeans.fit(scaled))
    yield row(name, data, drawn(data), "by=False", drawn(data, by=False))
    members = gp.stars(data, COLUMNS).summary.members
    squares = ((scaled - scaled.groupby(members).transform("mean")) ** 2).to_numpy().sum()
    print(f"\nOur clusters' squared distances are {squares / kmeans.inertia_:.3f} of KMeans'.")


def run():
    header = ["Work", "Our s", "Memory, of the table's", "Peer", "Its s", "Speed"]
    show("Summaries", header, rows())
