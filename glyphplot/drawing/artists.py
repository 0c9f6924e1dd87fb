"""What several artists share."""

from collections.abc import Callable, Iterable, Sequence
from typing import cast

from matplotlib.artist import Artist, allow_rasterization
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

# What matplotlib asks for an Axes' place. Ours are asked without a renderer too.
AxesLocator = Callable[[Axes, RendererBase | None], Bbox]


def locator_of(ax: Axes) -> AxesLocator | None:
    return cast(AxesLocator | None, ax.get_axes_locator())


def axes_of(artist: Artist) -> Axes:
    assert isinstance(artist.axes, Axes)
    return artist.axes


def figure_of(artist: Artist) -> Figure:
    """The whole figure, even for an artist in a subfigure."""
    assert artist.figure is not None
    return artist.figure.figure


class Remade(Artist):
    """An artist whose children are made anew at each draw, to suit the view."""

    _children: Sequence[Artist] = ()

    def make(self, renderer: RendererBase) -> Iterable[Artist]:
        raise NotImplementedError

    def get_children(self) -> list[Artist]:
        return list(self._children)

    @allow_rasterization  # type: ignore[untyped-decorator]
    def draw(self, renderer: RendererBase) -> None:
        self._children = list(self.make(renderer)) if self.get_visible() else []
        for child in self._children:
            child.set_figure(self.figure)
            child.draw(renderer)
        self.stale = False
