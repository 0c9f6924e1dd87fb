"""Measuring and wrapping text without a renderer, and keeping users' text plain."""

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from matplotlib import font_manager
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.text import Text
from matplotlib.typing import ColorType

from ...arguments import Keywords
from ...options import MATH_MARK
from .mathtext import for_matplotlib, math_width

LINE_HEIGHT = 1.2
# What matplotlib needs to be told to set lines about LINE_HEIGHT apart.
LINE_SPACING = 1.15
# From the top of a line down to its baseline.
BASELINE = 0.88
_LONGEST_TEXT = 400
# A line may break after one of these, but not after a minus sign.
_JOINING_MARK = re.compile(r"(?<=\w)[-_/]")
# Hinting widens small text a little.
_HINTING = 1.03
MUTED_OPACITY = 0.72


class Advances(dict[str, float]):
    """Each character's width in one font, as a share of the font size."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.known = font_manager.get_font(path).get_charmap()

    def __missing__(self, character: str) -> float:
        width = 1.0
        if ord(character) in self.known:
            font = font_manager.get_font(self.path)
            font.set_size(100, 72)
            width = font.load_char(ord(character)).linearHoriAdvance / 65536 / 100
        self[character] = width
        return width


_advances = functools.cache(Advances)


class Font:
    """The theme's font, at any size."""

    def __init__(self, bold: bool = False) -> None:
        self.properties = FontProperties(weight="bold" if bold else "normal")
        # Found now, since rcParams say what a family such as "serif" stands for.
        self.advances  # noqa: B018

    @functools.cached_property
    def advances(self) -> Advances:
        # The path itself, not its text: it also says which font of a collection is meant.
        return _advances(font_manager.findfont(self.properties))

    def __getstate__(self) -> dict[str, FontProperties]:
        return {"properties": self.properties}

    def width(self, text: str, size: float) -> float:
        start = text[: 4 * _LONGEST_TEXT]
        if MATH_MARK in text:
            widest = max(math_width(line, self.properties) for line in start.split("\n"))
            return _HINTING * size * widest
        if "\n" in start:
            return max(self.width(line, size) for line in start.split("\n"))
        return _HINTING * size * sum(map(self.advances.__getitem__, start))

    def wrap(self, text: str, size: float, width: float, lines: int = 1) -> str:
        """Wrap to so many lines of ``width`` points, and shorten what is still too long."""
        if MATH_MARK in text:
            self.width(text, size)  # Refuses math that cannot be set.
            return text
        if "\n" in text and lines > 1:
            first, rest = text.split("\n", 1)
            first = self.wrap(first, size, width, max(1, lines - text.count("\n")))
            return f"{first}\n" + self.wrap(rest, size, width, lines - 1 - first.count("\n"))
        longest = max(_LONGEST_TEXT, 20 * lines)
        if len(text) > longest:
            text = text[: longest // 2] + text[-longest // 2 :]
        rest = text.replace("\n", " ")
        done = list[str]()
        while len(done) < lines - 1 and self.width(rest, size) > width:
            end = self._prefix(rest, width / size / _HINTING)
            gap = rest.rfind(" ", 1, end + 1)
            if gap < 0.45 * end:
                gap = max([gap, *(mark.end() for mark in _JOINING_MARK.finditer(rest, 0, end))])
            if gap <= 0 and self.width(rest, size) < 1.25 * width:
                break
            end = gap if gap > 0 else max(end, 1)
            done.append(rest[:end].rstrip())
            rest = rest[end:].lstrip()
        if self.width(rest, size) > width:
            # Names often differ only in their endings, so the middle goes.
            spare = width / size / _HINTING - self.advances["…"]
            tail = rest[len(rest) - self._prefix(rest[::-1], 0.4 * spare) :].lstrip()
            rest = rest[: self._prefix(rest, spare - self.width(tail, 1))].rstrip() + "…" + tail
        return "\n".join([*done, rest])

    def wrap_all(
        self, texts: Sequence[str], size: float, width: float, lines: int = 1
    ) -> list[str]:
        """Wrap each text. Those that would then look alike lose what they share instead."""
        found = [self.wrap(text, size, width, lines) for text in texts]
        alike: dict[str, list[int]] = {}
        for i, text in enumerate(found):
            alike.setdefault(text, []).append(i)
        for places in alike.values():
            originals = [texts[i] for i in places]
            if len(set(originals)) > 1:
                shared = originals[0][: _shared_length(originals)]
                start = max(shared.rfind(" ", 0, -1) + 1, len(shared) - 8)
                end = _shared_length([text[len(shared) :][::-1] for text in originals])
                for i in places:
                    core = texts[i][start : len(texts[i]) - end]
                    found[i] = self.wrap(
                        "…" * bool(start) + core + "…" * bool(end), size, width, lines
                    )
        return found

    def families(self, text: str) -> list[str]:
        """The theme's families, then installed ones for the characters that it lacks."""
        found = list(self.properties.get_family())
        if not text.isascii():
            lacking = {each for each in text if ord(each) not in self.advances.known} - {"\n"}
            found += dict.fromkeys(filter(None, map(_family_with, sorted(lacking))))
        return found

    def plain(self, text: str) -> Keywords:
        """Text properties that show ``text`` as it was typed, apart from what is to be typeset."""
        return {"parse_math": MATH_MARK in text, "usetex": False, "fontfamily": self.families(text)}

    def _prefix(self, text: str, width: float) -> int:
        for count, character in enumerate(text):
            width -= self.advances[character]
            if width < 0:
                return count
        return len(text)


@dataclass(frozen=True)
class Caption:
    """A text at a point, in points. A ``top`` one hangs from the point; others centre on it."""

    text: str
    at: complex
    size: float
    align: str = "center"
    top: bool = False
    bold: bool = False
    muted: bool = False
    color: ColorType | None = None
    angle: float = 0.0

    def moved(self, shift: complex) -> "Caption":
        return replace(self, at=self.at + shift)

    def artist(self, font: Font, scale: float = 1.0, **properties: Any) -> Text:
        """``scale`` is that of the transform, which does not reach the font."""
        # Set by the baseline, since texts that hang from their tops differ by their letters.
        breaks = self.text.count("\n")
        drop = (
            (BASELINE + (breaks and _rise(font.properties, breaks))) * self.size if self.top else 0
        )
        return Text(
            self.at.real,
            self.at.imag - drop,
            for_matplotlib(self.text),
            horizontalalignment=self.align,  # type: ignore[arg-type]
            verticalalignment="baseline" if self.top else "center",
            fontsize=self.size * scale,
            fontweight="bold" if self.bold else "normal",
            alpha=MUTED_OPACITY if self.muted else None,
            rotation=self.angle,
            rotation_mode="anchor",
            linespacing=LINE_SPACING if "\n" in self.text else None,
            **font.plain(self.text),
            **(properties if self.color is None else {**properties, "color": self.color}),
        )


@functools.lru_cache(maxsize=64)
def _rise(properties: FontProperties, breaks: int) -> float:
    """How far so many more lines lift the first, in font sizes, as matplotlib sets them."""
    figure = Figure((0.1, 0.1), dpi=72)
    renderer = FigureCanvasAgg(figure).get_renderer()
    look: Keywords = {"fontproperties": properties, "fontsize": 100, "linespacing": LINE_SPACING}
    look |= {"usetex": False, "rotation_mode": "anchor"}
    one, more = (
        figure.text(0, 0, text, **look).get_window_extent(renderer).y1
        for text in ("lp", "lp" + "\nlp" * breaks)
    )
    return float(more - one) / 100


def _shared_length(texts: Sequence[str]) -> int:
    differs = [len(set(characters)) > 1 for characters in zip(*texts, strict=False)]
    return [*differs, True].index(True)


def text_height(text: str, size: float) -> float:
    return (text.count("\n") + 1) * LINE_HEIGHT * size


@functools.cache
def _characters_of(path: str) -> frozenset[int]:
    return frozenset(font_manager.get_font(path).get_charmap())


@functools.cache
def _family_with(character: str) -> str | None:
    for entry in sorted(font_manager.fontManager.ttflist, key=lambda entry: entry.name):
        usable = entry.style == "normal" and not entry.name.startswith(
            ("Last Resort", "cm", "STIX")
        )
        if usable and ord(character) in _characters_of(entry.fname):
            return entry.name
    return None
