"""The key's tiles: example glyphs with the real values that they stand for."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from ..drawing.fonts import LINE_HEIGHT, Caption, Font, text_height
from ..drawing.radial import Radial
from ..drawing.spokes import Ring, SpokeNames
from ..encoding.palette import PLAIN_COLOR
from ..errors import counted
from ..tables.formatting import text_of
from ..tables.scales import FittedScale
from .scene import Scene
from .tiles import SMALL_SIZE, TEXT_ROOM, TEXT_SIZE, Sample, Tile, merged, paragraph, stacked

_QUIET_COLOR = "#9aa1ab"
_SAMPLE_SIZE = 40.0
_MARK_SAMPLE_SIZE = 34.0
_MOST_EXAMPLES = 6
_MOST_TILES = 64
_MOST_UPRIGHT = 24
_RADII = (40, 46, 53, 61, 70, 80, 92)
_LARGEST_RADIUS = 170
_TURNED_SIZE = 6.6


def feature_tiles(scene: Scene) -> list[Tile]:
    """What each feature shows. A web carries its own names and ticks."""
    scales = list(scene.encoding.spec.values())
    if scene.shape.shares_a_web:
        # Crowded spokes cannot name every level.
        most = 5 if len(scales) <= 6 else 0
        return _level_lists([scale for scale in scales if len(scale.unit.levels) > most])
    if isinstance(scene.shape, Radial):
        return _spoke_key(scene.shape, scales)
    return _even([_examples(scene, i, scale) for i, scale in enumerate(scales[:_MOST_TILES])])


def mark_tiles(scene: Scene) -> Iterator[Tile]:
    """An example of each mark that occurs, and of the reference."""
    rows = scene.encoding.rows[
        scene.chosen if len(scene.chosen) < len(scene.encoding.table) else slice(None)
    ]
    count = rows.values.shape[1]
    usual = np.resize([0.75, 0.55, 0.85, 0.6], count)
    gaps = np.isnan(rows.values).sum(axis=0)
    if gaps.any():
        yield _explained(
            "Dashed: the value is missing.",
            np.where(np.arange(count) == gaps.argmax(), np.nan, usual),
        )
    for side, word, arrow in ((1, "above", "▲"), (-1, "below", "▼")):
        beyond = (rows.outside == side).sum(axis=0)
        if beyond.any():
            chosen = np.arange(count) == beyond.argmax()
            scale = list(scene.encoding.spec.values())[beyond.argmax()]
            values = np.where(chosen, float((side > 0) != scale.reverse), usual)
            yield _explained(
                f"{arrow} Out of range: {word} the limit, and drawn at it.",
                values,
                outside=chosen * side,
            )
    profile = scene.shape.setting.reference
    if profile is not None:
        values = profile if scene.shape.reference_in_key else 1 - 0.6 * np.nan_to_num(profile)

        yield _explained(
            f"{scene.shape.reference_look}: {scene.reference}.", values, with_reference=True
        )


def key_notes(scene: Scene) -> Iterator[str]:
    left_out, count = scene.encoding.left_out, len(scene.encoding.spec)
    if count > _MOST_TILES * (2 if isinstance(scene.shape, Radial) else 1):
        yield f"Not all {counted(count, 'variable')} are named here; plot.spec lists them."
    if left_out:
        names = [Font().fit(text_of(name), SMALL_SIZE, TEXT_ROOM - 10) for name in left_out[:12]]
        more = f" and {len(left_out) - 12:,} more" if len(left_out) > 12 else ""
        yield f"Not drawn: {', '.join(names)}{more}."


def _explained(text: str, values: np.ndarray, **sample: Any) -> Tile:
    size = _MARK_SAMPLE_SIZE
    words = paragraph(text, room=TEXT_ROOM - size - 6)
    height = max(size, words.size.imag)
    example = Tile(
        0, samples=[Sample(complex(size, -height) / 2, size, values, PLAIN_COLOR, **sample)]
    )
    beside = complex(size + 6, (words.size.imag - height) / 2)
    return merged(complex(beside.real + words.size.real, height), [(0, example), (beside, words)])


def _examples(scene: Scene, place: int, scale: FittedScale) -> Tile:
    """The glyph at each end of a feature, or at each level, with that part pointed out."""
    shape, spec, font = scene.shape, scene.encoding.spec, Font()
    feature = str(list(spec)[place]) if shape.feature_names else ""
    stops = scale.stops(shape.key_steps(feature)) or [(np.nan, "no values")]
    listing = len(stops) > _MOST_EXAMPLES
    stops = [stops[0], stops[-1]] if listing else stops
    texts = [font.fit(text, SMALL_SIZE, 64, 3) for _, text in stops]
    pitch = max(
        _SAMPLE_SIZE * shape.aspect + 1, *(font.width(text, SMALL_SIZE) + 7 for text in texts)
    )
    captions, samples = [], []
    for i, ((value, _), text) in enumerate(zip(stops, texts, strict=True)):
        values = np.where(np.arange(len(spec)) == place, value, 0.5)
        x, slot = (i + 0.5) * pitch, shape.setting.slots[place]
        samples.append(
            Sample(complex(x, -_SAMPLE_SIZE / 2 - 1), _SAMPLE_SIZE, values, _QUIET_COLOR, 0, slot)
        )
        captions.append(Caption(text, complex(x, -_SAMPLE_SIZE - 3), SMALL_SIZE, 1j))
    height = _SAMPLE_SIZE + 3 + max(text_height(text, SMALL_SIZE) for text in texts)
    room = max(pitch * len(stops), 112)
    pieces = [paragraph(scale.label, TEXT_SIZE, room, 6, bold=True)]
    if feature or scale.remark:
        pieces.append(paragraph((feature.replace("_", " ") + scale.remark).strip(), muted=True))
    pieces.append(Tile(complex(pitch * len(stops), height), captions, samples))
    if listing:
        pieces.append(paragraph(f"In order: {scale.describe()}", lines=40, muted=True))
    return stacked(pieces, 0.5, "features")


def _spoke_key(shape: Radial, scales: list[FittedScale]) -> list[Tile]:
    """One large glyph at the maximum, over one at the minimum, with every spoke named.

    Names that are too long to stand around it are numbered, and listed beside it.
    """
    count, font = len(scales), Font()
    room = 30 if count <= _MOST_UPRIGHT else 15
    listed = [s for s in scales if s.unit.levels and font.width(s.describe(), 1) > room]
    notes = [f"{len(s.unit.levels)} levels" if s in listed else s.describe() for s in scales]
    caption = shape.key_caption
    if count > 8 and len({scale.describe() for scale in scales}) == 1 and not listed:
        caption, notes = f"{caption} All are {notes[0]}.", [""] * count
    labels, extra = [scale.label for scale in scales], _level_lists(listed)
    wordy = max(font.width(label, 1) for label in labels) > 22 and count > 4
    found = None if wordy else _upright_ring(shape, labels, notes)
    if found is None and count <= _MOST_UPRIGHT:
        numbers = [str(i + 1) for i in range(count)]
        found = _upright_ring(shape, numbers, [""] * count)
        names = Font(bold=True).fit_all(labels, TEXT_SIZE, 4 * TEXT_ROOM)
        extra = _even([
            _entry(f"{number}. {name}", scale.describe(), "names")
            for number, name, scale in zip(numbers, names, scales, strict=True)
        ])  # fmt: skip
    if found is None:
        directions = shape.directions(count)
        needed = LINE_HEIGHT * _TURNED_SIZE / abs(directions[1] - directions[0])
        radius = float(np.clip(needed + 1, _RADII[1], _LARGEST_RADIUS))
        found = radius, SpokeNames(directions, labels, notes, _TURNED_SIZE).turned(radius)
    radius, ring = found
    low, high = ring.bounds(radius + 1)
    centre = complex(-low.real, -high.imag)
    ends = np.array([(s.stops() or [(np.nan, "")])[i][0] for i in (-1, 0) for s in scales])
    samples = [Sample(centre, 2 * radius, end, PLAIN_COLOR) for end in ends.reshape(2, -1)]
    captions = [replace(each, at=each.at + centre) for each in ring.captions]
    picture = Tile(high - low, captions, samples)
    below = paragraph(caption, muted=True, room=max(TEXT_ROOM + 20, picture.size.real))
    return [stacked([picture, below], 6, "features", centred=True), *extra]


def _upright_ring(shape: Radial, names: list[str], notes: list[str]) -> tuple[float, Ring] | None:
    if len(names) <= _MOST_UPRIGHT:
        setter = SpokeNames(shape.directions(len(names)), names, notes, TEXT_SIZE)
        for radius in _RADII:
            if (ring := setter.upright(radius)).clear:
                return radius, ring
    return None


def _entry(name: str, note: str, section: str) -> Tile:
    lines = [paragraph(name, TEXT_SIZE, lines=5, bold=True), paragraph(note, lines=40, muted=True)]
    return stacked(lines, 0.5, section)


def _even(tiles: list[Tile]) -> list[Tile]:
    """Give tiles of about one width the same, so that they form columns."""
    usual = 1.5 * np.median([tile.size.real for tile in tiles])
    width = max(tile.size.real for tile in tiles if tile.size.real <= usual)
    return [replace(t, size=complex(max(t.size.real, width), t.size.imag)) for t in tiles]


def _level_lists(scales: list[FittedScale]) -> list[Tile]:
    return [_entry(s.label, f"From the centre: {s.describe()}", "levels") for s in scales]
