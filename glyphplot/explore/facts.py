"""What a reader who points at a glyph is told."""

from dataclasses import dataclass

import numpy as np

from ..encoding.source import Source
from ..figure.scene import Scene
from ..tables.formatting import text_of

_DIGITS = 10


@dataclass(frozen=True)
class Facts:
    source: Source
    scene: Scene

    def label(self, row: int) -> str:
        return self.source.names[np.array([row])].texts()[0]

    def about(self, row: int) -> list[tuple[str, str]]:
        """Names and real values: the features, the colour, and a classifier's prediction."""
        source, named, found = self.source, bool(self.scene.shape.feature_names), []
        for (feature, scale), numbers in zip(source.spec.items(), source.numbers, strict=True):
            column = text_of(scale.column)
            name = f"{column} ({text_of(feature).replace('_', ' ')})" if named else column
            found.append((name, scale.unit.text(numbers[row], _DIGITS)))
        coloring, encoding = source.coloring, self.scene.encoding
        if coloring.scale and coloring.numbers is not None:
            found.append((coloring.title, coloring.scale.unit.text(coloring.numbers[row], _DIGITS)))
        elif coloring.title and coloring.codes is not None and not encoding.predicts_color:
            found.append((coloring.title, (*coloring.names, "missing")[coloring.codes[row]]))
        if source.classified and encoding.classification:
            outcome, place = encoding.classification.outcome, source.places[row]
            classes, posterior = (
                [text_of(name) for name in outcome.classes],
                outcome.confidence[place],
            )
            predicted = (*classes, "not classified")[outcome.predicted[place]]
            found.append(
                (
                    "predicted",
                    predicted if np.isnan(posterior) else f"{predicted} ({posterior:.1%})",
                )
            )
            found.append(
                (f"true {text_of(outcome.target)}", (*classes, "unknown")[outcome.truth[place]])
            )
        return found
