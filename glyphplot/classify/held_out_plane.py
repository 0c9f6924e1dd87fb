"""Discriminant scores from models that did not see the row.

With many columns and few rows, LDA separates even noise, and its plane would show that.
"""

import numpy as np

from ..arrays import Floats
from ..errors import GlyphError
from .discriminants import Discriminants
from .gaussian import Gaussian, is_slow_to_leave_out
from .splits import stratified_folds

_MOST_FOLDS = 50
# A fit is much too good if the left-out error passes its own by this much, and by this factor.
_ERROR_GAP = 0.1
_ERROR_RATIO = 1.5


def is_overfitted(model: Gaussian) -> bool:
    training = model.training
    if is_slow_to_leave_out(training, True, model.shrinkage):
        return True  # That takes hundreds of columns, so the safe answer is also the likely one.
    own_error = (model.predict(training.x).choice != training.y).mean()
    left_out = model.predict_left_out()
    left_out_wrong = (left_out.choice != training.y) | np.isnan(left_out.support[:, 0])
    return bool(left_out_wrong.mean() > max(own_error + _ERROR_GAP, own_error * _ERROR_RATIO))


def held_out_scores(full: Discriminants) -> Floats:
    """Each training row's scores without its fold, turned to match the full model's axes."""
    model = full.model
    training = model.training
    count = min(len(training.y), _MOST_FOLDS)
    folds = stratified_folds(training.y, count, seed=0)
    scores = np.zeros((len(training.y), len(full.names)))
    for fold in range(count):
        held = folds == fold
        try:
            rest = Discriminants(Gaussian(training[~held], True, model.shrinkage))
        except GlyphError:  # Without these rows there is no model, so they stay at the origin.
            continue
        present = rest.model.present
        left, _, right = np.linalg.svd(rest.centers[present].T @ full.centers[present], False)
        scores[held] = rest.scores(training.x[held]) @ left @ right
    return scores
