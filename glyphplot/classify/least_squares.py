"""Regression on 0/1 class indicators, with an intercept."""

import numpy as np

from ..arrays import Floats
from .model import Model, Prediction, Standardizer, Training, whitener


class IndicatorRegression(Model):
    gives_probabilities = False

    def __init__(self, training: Training) -> None:
        super().__init__(training)
        self.standardize = Standardizer(training.x)
        standard = self.standardize.training
        self.basis = whitener(standard.T @ standard)
        self.intercept = training.counts / len(training.y)
        self.slopes = self.basis @ (self.basis.T @ (standard.T @ training.indicators))

    def predict(self, x: Floats) -> Prediction:
        return Prediction.of(self.standardize(x) @ self.slopes + self.intercept)

    def predict_left_out(self) -> Prediction:
        """A left-out row's residual is its ordinary residual over one minus its leverage."""
        truth = self.training.indicators
        white = self.standardize.training @ self.basis
        left = 1 - 1 / len(truth) - np.einsum("ij,ij->i", white, white)
        residuals = truth - self.predict(self.training.x).support
        return Prediction.of(truth - residuals / np.where(left > 1e-7, left, np.nan)[:, None])
