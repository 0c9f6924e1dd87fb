"""Synthetic tables whose groups are known, and ones that have none."""

import numpy as np
import pandas as pd


def named(values):
    return pd.DataFrame(values, columns=[f"v{i}" for i in range(values.shape[1])])


def kinds(sizes, width=5, apart=10, seed=0, tails=True):
    """Kinds of these sizes, each raised in a column of its own; and each row's kind."""
    rng = np.random.default_rng(seed)
    kind = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    shape = len(kind), width
    scatter = rng.normal(size=shape) if tails else rng.triangular(-2.5, 0, 2.5, shape)
    return named(20 + apart * np.eye(width)[kind] + scatter), kind


def correlated(rng, shape):
    return 0.8 * rng.normal(size=(shape[0], 1)) + 0.6 * rng.normal(size=shape)


def with_steps(values):
    """The first column as a flag, and the second as a rating."""
    return np.column_stack(
        [values[:, 0] > 0.3, (3 + values[:, 1]).round().clip(1, 5), values[:, 2:]]
    )


def heaped(rng, shape):
    ages = rng.normal(45, 13, shape)
    return np.where(rng.random(shape) < 0.4, (ages / 5).round() * 5, ages.round())


NOISES = {
    "normal": lambda rng, shape: rng.normal(size=shape),
    "uniform": lambda rng, shape: rng.random(shape),
    "skewed": lambda rng, shape: rng.lognormal(size=shape),
    "correlated": correlated,
    "steps": lambda rng, shape: with_steps(rng.normal(size=shape)),
    "correlated steps": lambda rng, shape: with_steps(correlated(rng, shape)),
    "flags": lambda rng, shape: rng.random(shape) < 0.4,
    "polarised ratings": lambda rng, shape: rng.choice(5, shape, p=[0.35, 0.1, 0.05, 0.1, 0.4]),
    "counts": lambda rng, shape: rng.geometric(0.3, shape),
    "mostly zeros": lambda rng, shape: rng.lognormal(size=shape) * (rng.random(shape) < 0.4),
    "heaped": heaped,
    "gaps": lambda rng, shape: np.where(
        rng.random(shape) < 0.25, np.nan, rng.lognormal(size=shape)
    ),
}


def noise(name, rows, width=5, seed=0):
    return named(NOISES[name](np.random.default_rng([seed, rows]), (rows, width)))


def agreement(labels, truth):
    """The share of the rows whose label is the commonest in their kind, and the reverse."""
    counts = pd.crosstab(np.asarray(labels), np.asarray(truth))
    return min(counts.max(axis=0).sum(), counts.max(axis=1).sum()) / len(truth)
