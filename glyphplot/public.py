"""Every public name. The package loads them when one is first used."""

from .api import faces, plot, segments, spider, stars, thermometers
from .classify.classifiers import KNN, LDA, QDA, LeastSquares
from .classify.result import Classification
from .classify.scikit_learn import Classifier
from .datasets import load_dataset
from .drawing.collection import GlyphCollection
from .drawing.shape import Part
from .errors import GlyphError, GlyphWarning
from .glyphs.base import Glyph
from .glyphs.face import Face
from .glyphs.segment import Segment
from .glyphs.spider.glyph import Spider
from .glyphs.star import Star
from .glyphs.thermometer import Thermometer
from .result import GlyphPlot
from .summaries.requests import Bins, Clusters, Summary
from .tables.scales import Scale
from .tables.spec import Spec

__all__ = [
    "KNN", "LDA", "QDA", "Bins", "Classification", "Classifier", "Clusters", "Face", "Glyph",
    "GlyphCollection", "GlyphError", "GlyphPlot", "GlyphWarning", "LeastSquares", "Part", "Scale",
    "Segment", "Spec", "Spider", "Star", "Summary", "Thermometer", "faces", "load_dataset", "plot",
    "segments", "spider", "stars", "thermometers",
]  # fmt: skip
