"""The Axes and the figure of an artist that is on them, which matplotlib types loosely."""

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure


def axes_of(artist: Artist) -> Axes:
    assert isinstance(artist.axes, Axes)
    return artist.axes


def figure_of(artist: Artist) -> Figure:
    """The whole figure, even for an artist in a subfigure."""
    assert artist.figure is not None
    return artist.figure.figure
