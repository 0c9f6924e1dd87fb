"""How well and how fast groups and outliers are found, beside scikit-learn."""

import io
import warnings

import numpy as np
import pandas as pd

import glyphplot as gp

from .harness import seconds, show
from .labelled import labelled
from .summaries import extra_memory

THINNED_TO = 0.02
THINNINGS = 3
# For each number of rows: how many tables of each kind and width are tried.
NOISE_REPEATS = {50: 10, 200: 10, 1_000: 4, 20_000: 1, 1_000_000: 1}
NOISE_WIDTHS = (3, 10)


def by_silhouette(values, starts=10):
    """The labels of KMeans with the k from 2 to 10 that has the best silhouette."""
    from sklearn.cluster import KMeans
    from sklearn.metrics import silhouette_score

    tries = [KMeans(k, n_init=starts, random_state=0).fit_predict(values) for k in range(2, 11)]
    return max(tries, key=lambda t: silhouette_score(values, t, sample_size=5000, random_state=0))


def thinned(table):
    """Each class in turn as a few rows among all of the others, and which rows those are."""
    for name in table.classes.unique():
        others, own = (table.measures[(table.classes == name) == side] for side in (False, True))
        count = min(max(2, round(THINNED_TO * len(others))), len(own))
        for seed in range(THINNINGS):
            rows = pd.concat([others, own.sample(count, random_state=seed)])
            yield rows, np.arange(len(rows)) >= len(others)


def scores_on(table):
    from sklearn.ensemble import IsolationForest
    from sklearn.metrics import adjusted_rand_score, roc_auc_score
    from sklearn.neighbors import LocalOutlierFactor
    from sklearn.preprocessing import scale

    columns = list(table.measures)
    found = gp.Clusters(columns=columns).fit(table.measures)
    labels = found.labels, by_silhouette(scale(table.measures))
    areas = []
    for rows, is_odd in thinned(table):
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            factor = -LocalOutlierFactor().fit(scale(rows)).negative_outlier_factor_
        forest = -IsolationForest(random_state=0).fit(rows).score_samples(rows)
        ours = gp.Outliers(columns=columns).score(rows).score
        areas.append([roc_auc_score(is_odd, each) for each in (ours, factor, forest)])
    indexes = [adjusted_rand_score(table.classes, each) for each in labels]
    groups = len(found.description) if found.distinct else "none"
    return groups, [*indexes, *np.mean(areas, axis=0)]


def public_tables():
    def texts(scores):
        return [f"{score:.2f}" for score in scores]

    every = []
    for kept_aside, name in ((False, "tuned on"), (True, "kept aside")):
        some = []
        for table in labelled(kept_aside):
            groups, scores = scores_on(table)
            some.append(scores)
            yield table.name, table.classes.nunique(), groups, *texts(scores)
        yield f"**{len(some)} {name}**", "", "", *texts(np.mean(some, axis=0))
        every += some
    yield f"**All {len(every)}**", "", "", *texts(np.mean(every, axis=0))


def noises(rows, width, seed):
    """Synthetic tables that hold no groups."""
    rng = np.random.default_rng([rows, width, seed])
    normal = rng.normal(size=(rows, width))
    correlated = 0.8 * rng.normal(size=(rows, 1)) + 0.6 * normal
    yield "normal", normal
    yield "uniform", rng.random((rows, width))
    yield "skewed", np.exp(normal)
    yield "correlated", correlated
    for name, values in (("", normal), ("correlated, ", correlated)):
        stepped = [values[:, 0] > 0.3, (3 + values[:, 1]).round().clip(1, 5)]
        yield f"{name}with a binary and a rating", np.column_stack([*stepped, values[:, 2:]])


def noise():
    for rows, repeats in NOISE_REPEATS.items():
        claims, outliers = [], []
        for width in NOISE_WIDTHS:
            for seed in range(repeats):
                for _, values in noises(rows, width, seed):
                    claims.append(gp.Clusters().fit(values).distinct)
                    outliers.append(gp.Outliers().score(values).is_outlier.sum())
        yield f"{rows:,}", len(claims), sum(claims), f"{np.mean(outliers):.1f}", max(outliers)


def kinds(rows, count, seed):
    """Synthetic rows of so many kinds, one of which is 0.3% of them, and with one wild value."""
    rng = np.random.default_rng(seed)
    kind = rng.choice(count, rows, p=[0.003, *[0.997 / (count - 1)] * (count - 1)])
    values = rng.normal(0, 3, (count, 10))[kind] + rng.normal(size=(rows, 10))
    values[rows // 2, 3] = 60
    return pd.DataFrame({f"v{i}": column for i, column in enumerate(values.T)})


def speed():
    from sklearn.ensemble import IsolationForest
    from sklearn.neighbors import NearestNeighbors
    from sklearn.preprocessing import scale

    for rows, count in ((1_000_000, 5), (1_000_000, 12), (1_000, 5)):
        data = kinds(rows, count, seed=count)
        values = scale(data)
        search = seconds(lambda values=values: by_silhouette(values, starts=1), 3, 8)
        forest = seconds(lambda v=values: IsolationForest().fit(v).score_samples(v), 3, 8)
        near = seconds(
            lambda v=values: NearestNeighbors(algorithm="brute").fit(v).kneighbors(v[:1], 9), 3, 8
        )
        jobs = {
            "`df.glyph.stars()`": (saved(data.glyph.stars), search),
            "`Clusters().fit`": (lambda data=data: gp.Clusters().fit(data), search),
            "`rows=Outliers()`": (saved(gp.stars, data, rows=gp.Outliers()), forest),
            "`Outliers().score`": (lambda data=data: gp.Outliers().score(data), forest),
            "`Like(0).score`": (lambda data=data: gp.Like(0).score(data), near),
        }
        for name, (job, peer) in jobs.items():
            mine = seconds(job)
            memory = extra_memory(job, data) if rows > 100_000 else ""
            times = f"{mine:.2f}", f"{peer:.2f}", f"{peer / mine:.1f}x"
            yield f"{rows:,} in {count} kinds", name, *times, memory


def saved(function, *arguments, **options):
    return lambda: function(*arguments, **options).save(io.BytesIO())


def run():
    header = ["Table", "Classes", "Groups found", "Our index", "KMeans'", "Our area", "LOF's"]
    show("Labelled public tables", [*header, "IsolationForest's"], public_tables())
    header = ["Rows", "Tables", "With groups claimed", "Outliers, mean", "most"]
    show("Noise", header, noise())
    header = [
        "Rows of 10 columns",
        "Work",
        "Our s",
        "Peer's s",
        "Over it",
        "Memory, of the table's",
    ]
    show("Finding", header, speed())
