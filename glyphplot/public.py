"""Every public name. The package loads them when one is first used."""

from .api import bars, faces, lines, pies, plot, points, segments, spider, stars, thermometers
from .classify.classifiers import KNN, LDA, QDA, LeastSquares
from .classify.predictions import Predictions
from .classify.result import Classification
from .classify.scikit_learn import Classifier
from .datasets import load_dataset
from .drawing.collection import GlyphCollection
from .drawing.shape import Part
from .errors import GlyphError, GlyphWarning
from .findings.clusters import Clustering, Clusters
from .findings.likeness import Like
from .findings.outliers import Outliers
from .glyphs.bar import Bar
from .glyphs.base import Glyph
from .glyphs.face import Face
from .glyphs.line import Line
from .glyphs.pie import Pie
from .glyphs.point import Point
from .glyphs.segment import Segment
from .glyphs.spider.glyph import Spider
from .glyphs.star import Star
from .glyphs.thermometer import Thermometer
from .result import GlyphPlot
from .scales.spec import Spec
from .scales.values import Scale
from .stats.bins import Bins
from .stats.summary import Summary

__all__ = [
    "KNN", "LDA", "QDA", "Bar", "Bins", "Classification", "Classifier", "Clustering", "Clusters",
    "Face", "Glyph", "GlyphCollection", "GlyphError", "GlyphPlot", "GlyphWarning", "LeastSquares",
    "Like", "Line", "Outliers", "Part", "Pie", "Point", "Predictions", "Scale", "Segment", "Spec",
    "Spider", "Star", "Summary", "Thermometer", "bars", "faces", "lines", "load_dataset", "pies",
    "plot", "points", "segments", "spider", "stars", "thermometers",
]  # fmt: skip
