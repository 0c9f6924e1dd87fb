"""Work that is easy to make slow or large. Each job has a process, with 6 GB of addresses."""

import io
import json
import resource
import sys

import numpy as np
import pandas as pd

import glyphplot as gp

from .harness import isolated, seconds, show, table


def labelled(rows, columns, classes=3):
    return table(rows, columns).assign(kind=pd.Categorical(np.arange(rows) % classes))


def classifying(classifier, *shape, gaps=0, total=False):
    data = labelled(*shape)
    if total:
        data["v0"] = data.v1 + data.v2
    if gaps:
        data = data.mask(table(*shape, seed=1).assign(kind=1) < gaps)
    return lambda: classifier.classify(data)


def neighbour_search(rows, columns):
    from sklearn.neighbors import NearestNeighbors

    data = table(rows, columns)
    return lambda: NearestNeighbors(n_neighbors=5).fit(data).kneighbors()


def estimator_loo():
    from sklearn.tree import DecisionTreeClassifier

    tree = gp.Classifier(DecisionTreeClassifier(), "kind", validate="loo")
    return classifying(tree, 100_000, 10)


def saving(rows, format, **options):
    data = table(rows)
    return lambda: gp.stars(data, by=False, **options).save(io.BytesIO(), format=format)


def in_a_loop():
    def job():
        for _ in range(100):
            with gp.load_dataset("mtcars").glyph.faces() as plot:
                plot.save(io.BytesIO())

    return job


KNN, LDA = gp.KNN("kind"), gp.LDA("kind")
SHRUNK = {"shrinkage": 0.1}
JOBS = {
    "KNN, 25,000 x 24": lambda: classifying(KNN, 25_000, 24),
    "scikit-learn's neighbour search, 25,000 x 24": lambda: neighbour_search(25_000, 24),
    "KNN, 100,000 x 20": lambda: classifying(KNN, 100_000, 20),
    "scikit-learn's neighbour search, 100,000 x 20": lambda: neighbour_search(100_000, 20),
    "KNN, 1,000,000 x 20": lambda: classifying(KNN, 1_000_000, 20),
    "LDA, 3,000 x 300": lambda: classifying(LDA, 3_000, 300),
    "the same with 0.1% gaps": lambda: classifying(LDA, 3_000, 300, gaps=0.001),
    "with gaps, and a column that is a total": lambda: classifying(
        LDA, 3_000, 300, gaps=0.001, total=True
    ),
    "QDA, shrunk, 1,000 x 1,000, 10 classes": lambda: classifying(
        gp.QDA("kind", **SHRUNK), 1_000, 1_000, 10
    ),
    "the same with a fifth held out": lambda: classifying(
        gp.QDA("kind", validate=0.2, **SHRUNK), 1_000, 1_000, 10
    ),
    "LDA, 500,000 x 10, 100 classes": lambda: classifying(LDA, 500_000, 10, 100),
    "LDA, 2,000,000 x 10, 100 classes": lambda: classifying(LDA, 2_000_000, 10, 100),
    "an estimator, leave-one-out, 100,000 rows": estimator_loo,
    "200 x 200 inches as PNG": lambda: saving(100, "png", figsize=(200, 200)),
    "1,000,000 stars as PNG": lambda: saving(1_000_000, "png"),
    "1,000,000 stars as SVG": lambda: saving(1_000_000, "svg"),
    "100 plots saved in a loop": in_a_loop,
}


def timed(job):
    outcome = []

    def attempt():
        try:
            job()
        except gp.GlyphError:
            outcome.append("refused")

    return f"{seconds(attempt, 3, 2):.2f}", "".join(outcome[:1])


def row(name):
    (time, outcome), memory = isolated(sys.executable, "-m", "bench.corners", name)
    return name, time, f"{memory:.0f}", outcome


def run():
    show("Hard cases", ["Work", "s", "Peak MB", ""], map(row, JOBS))


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_AS, (6 * 2**30,) * 2)
    print(json.dumps(timed(JOBS[sys.argv[1]]())))
