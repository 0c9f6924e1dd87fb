"""Regression on 0/1 class indicators, with an intercept."""

import numpy as np

from ..arrays import Floats
from .model import Model, Opinion, Standardizer, Training, whitener


class IndicatorRegression(Model):
    gives_probabilities = False

    def __init__(self, training: Training) -> None:
        super().__init__(training)
        self.standardize = Standardizer(training.x)
        standard = self.standardize.training
        self.basis = whitener(standard.T @ standard)
        self.intercept = training.counts / len(training.y)
        self.slopes = self.basis @ (self.basis.T @ (standard.T @ training.indicators))

    def judge(self, x: Floats) -> Opinion:
        return Opinion.of(self.standardize(x) @ self.slopes + self.intercept)

    def judge_left_out(self) -> Opinion:
        """A left-out row's residual is its ordinary residual over one minus its leverage."""
        truth, white = self.training.indicators, self.standardize.training @ self.basis
        left = 1 - 1 / len(truth) - np.einsum("ij,ij->i", white, white)
        residuals = truth - self.judge(self.training.x).support
        return Opinion.of(truth - residuals / np.where(left > 1e-7, left, np.nan)[:, None])
