"""Glyphs on the first two axes of an LDA."""

from ..arrangements.plane import Plane
from ..arrays import Floats, Ints
from ..classify.discriminants import Discriminants
from ..classify.held_out_plane import held_out_scores, is_overfitted
from ..classify.regions import PlaneClassifier
from ..classify.result import Outcome
from ..errors import GlyphError
from ..rows.rows import Rows
from .plane import OnPlane


class Discriminant(OnPlane):
    uses_features = True
    takes_arrows = True

    def plane(self, rows: Rows) -> Plane:
        outcome, discriminants = self._model(rows)
        points, labels = discriminants.plane(outcome.x)
        notes = []
        if len(outcome.rule.model.training.classes) > 3:
            notes.append("Shading uses these two axes only; the colours use all.")
        if is_overfitted(discriminants.model) and outcome.trained.any():
            scores = held_out_scores(discriminants)[_places_in_training(outcome), :2]
            points[outcome.trained, : scores.shape[1]] = scores
            for i, name in enumerate(discriminants.names[:2]):
                labels[i] = f"{name}, held-out scores"
            notes.append("Each row is placed by a model that was fitted without it.")
        x, y = points.T
        return Plane((x, y), (labels[0], labels[1]), "missing values", notes=tuple(notes))

    def classifier(self, rows: Rows) -> PlaneClassifier:
        return PlaneClassifier(*self._model(rows))

    def arrow_columns(self, rows: Rows, sample: Ints) -> tuple[list[str], Floats]:
        outcome, _ = self._model(rows)
        return outcome.predictors.headers, outcome.x[sample]

    def _model(self, rows: Rows) -> tuple[Outcome, Discriminants]:
        if rows.outcome is None or rows.outcome.discriminants is None:
            raise GlyphError(f"{self.name} needs color=gp.LDA(target), whose axes it draws.")
        return rows.outcome, rows.outcome.discriminants


def _places_in_training(outcome: Outcome) -> list[int]:
    """Where each row that was trained on is in the training set."""
    places = {row.tobytes(): place for place, row in enumerate(outcome.rule.model.training.x)}
    return [places[row.tobytes()] for row in outcome.x[outcome.trained]]
