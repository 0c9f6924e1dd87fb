"""Repeatable splits that keep the classes' shares."""

import numpy as np

from ..arrays import Ints, Mask


def stratified_folds(y: Ints, count: int, seed: int) -> Ints:
    """Each row's fold: the rows are shuffled within their classes and dealt out in turn."""
    shuffled = np.random.default_rng(seed).permutation(len(y))
    folds = np.empty(len(y), dtype=np.intp)
    folds[shuffled[np.argsort(y[shuffled], kind="stable")]] = np.arange(len(y)) % count
    return folds


def stratified_share(y: Ints, share: float, seed: int) -> Mask:
    """The rows to hold out: ``share`` of each class, but never the whole of one."""
    counts = np.bincount(y)
    place = stratified_folds(y, len(y), seed) - (counts.cumsum() - counts)[y]
    quota = np.diff(np.round(counts.cumsum() * share), prepend=0)
    held: Mask = place < np.minimum(quota, counts - 1)[y]
    return held
