"""matplotlib's colour and line properties, as they apply to glyphs."""

from collections.abc import Sequence

import numpy as np
from matplotlib.typing import ColorType

from ..arrays import Floats
from ..mpl_private import dash_patterns
from ..rows.colors import Colors
from .pens import PenProperties
from .placed import PlacedGlyphs

# In vector files: so many glyphs, of so many points.
_MOST_AS_PATHS = 20_000
_SMALLEST_AS_PATHS = 6.0


class StyledGlyphs(PlacedGlyphs):
    """Remembers which properties the user has set. The shape decides the others."""

    _given: frozenset[str] = frozenset()

    def set_edgecolor(self, c: ColorType | Sequence[ColorType]) -> None:
        super().set_edgecolor(c)
        self._note("edge", c is not None and not (isinstance(c, str) and c == "face"))

    def set_linewidth(self, lw: float | Sequence[float]) -> None:
        super().set_linewidth(lw)
        self._note("width", lw is not None)

    def set_rasterized(self, rasterized: bool) -> None:
        super().set_rasterized(rasterized)
        self._note("rasterized", True)

    def get_rasterized(self) -> bool:
        """Unless this was set, a crowd of glyphs that are too small to read is one image."""
        if "rasterized" in self._given or self.axes is None or len(self.data) <= _MOST_AS_PATHS:
            return bool(super().get_rasterized())
        return self.get_size() < _SMALLEST_AS_PATHS and not (self.labels and self.labels.forced)

    def take_look_of(self, other: "StyledGlyphs") -> None:
        """Look like the first glyph of another collection."""
        color = other.glyph_colors()[:1]
        self.set(facecolor=color, hatch=other.get_hatch())
        pen = {name: values[0] for name, values in other._pen_properties().items()}
        if other._is_hollow:
            self.set(facecolor="none", edgecolor=color)
        if pen["dashes"]:
            self.set_linestyle((0, pen["dashes"]))
        if "edge" in pen:
            self.set_edgecolor(pen["edge"])
        self.set_linewidth(pen.get("width", 1))
        self._note("width", "width" in pen)

    def glyph_colors(self) -> Floats:
        """RGBA for each glyph, or one row for all."""
        self.update_scalarmappable()
        if not self._is_hollow:
            return np.asarray(self.get_facecolor(), dtype=float)
        if self._given & {"edge"} or self.get_array() is not None or self.data.made_from is None:
            edges = np.asarray(self.get_edgecolor(), dtype=float)
            return edges if len(edges) else np.zeros((1, 4))
        return self.data.colors.rgba()

    def _note(self, name: str, is_given: bool) -> None:
        self._given = self._given | {name} if is_given else self._given - {name}

    @property
    def _is_hollow(self) -> bool:
        return not len(self.get_facecolor())

    def _pen_properties(self) -> PenProperties:
        """The values that the setters have given to each field of ``Pen``."""
        widths = np.ravel(self.get_linewidth()).tolist()
        styles = dash_patterns(self)
        found: PenProperties = {
            "dashes": [
                tuple(np.divide(pattern, width or 1)) if pattern else None
                for pattern, width in zip(styles, widths, strict=True)
            ],
            "hatch": [self.get_hatch()],
            "url": [url or self.get_url() for url in self.get_urls()],
        }
        if self.data.made_from is not None and (colors := self.data.colors).codes is not None:
            for name, by_class in (("dashes", colors.dashes), ("hatch", colors.hatches)):
                if by_class and found[name] == [None]:
                    found[name] = [by_class[code] for code in colors.codes.tolist()]
        if "width" in self._given:
            found["width"] = list(widths)
        if "edge" in self._given:
            found["edge"] = [*map(tuple, self.get_edgecolor())] or [(0, 0, 0, 0)]  # type: ignore[arg-type]
        return found

    def _set_colors(self, colors: Colors) -> None:
        gradient = colors.gradient
        if gradient is None or colors.numbers is None:
            self.set_array(None)
            self.set_facecolor(colors.rgba())  # type: ignore[arg-type]
            return
        if self.get_cmap() is not gradient.cmap:
            self.set_cmap(gradient.cmap)
            self.set_norm(gradient.norm())
        # Such values take the colour of their end; matplotlib would mask them as missing.
        numbers = colors.numbers
        unplottable = np.isinf(numbers) | ((numbers <= 0) & (gradient.scale.kind == "log"))
        self.set_array(np.where(unplottable, numbers.clip(*self.get_clim()), numbers))
