"""Work that must be done when a figure is drawn, but before any of its Axes is."""

import math
from collections.abc import Callable

from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase


class BeforeDraw(Artist):
    """Adds itself to the ``owner``'s figure, and stays for as long as that is on an Axes."""

    zorder = -math.inf

    def __init__(self, owner: Artist, *steps: Callable[[], object]) -> None:
        super().__init__()
        self._owner = owner
        self._steps = steps
        assert owner.figure is not None
        owner.figure.add_artist(self).set_in_layout(False)

    def draw(self, renderer: RendererBase) -> None:
        if self._owner.axes is None:
            self.remove()
            return
        for step in self._steps:
            step()
