"""The key's tiles: example glyphs with the real values that they stand for."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..drawing.fonts import LINE_HEIGHT, Caption, Font, text_height
from ..drawing.radial import Radial
from ..drawing.spokes import SpokeNames
from ..encoding.palette import PLAIN_COLOR
from ..errors import counted
from ..tables.formatting import text_of
from ..tables.scales import FittedScale
from .scene import Scene
from .tiles import SMALL_SIZE, TEXT_ROOM, TEXT_SIZE, Sample, Tile, merged, paragraph, stacked

_QUIET_COLOR = "#9aa1ab"
_SAMPLE_SIZE = 36.0
_MARK_SAMPLE_SIZE = 34.0
_MOST_EXAMPLES = 6
_MOST_TILES = 64
_MOST_UPRIGHT = 24
_RADII = (40, 48, 58, 70, 85, 100)
_LARGEST_RADIUS = 170


def feature_tiles(scene: Scene) -> list[Tile]:
    """What each feature shows. A web carries its own names and ticks."""
    scales = list(scene.encoding.spec.values())
    if scene.shape.shares_a_web:
        return _level_lists([scale for scale in scales if len(scale.unit.levels) > 5])
    if isinstance(scene.shape, Radial):
        return _spoke_key(scene.shape, scales)
    tiles = [_examples(scene, i, scale) for i, scale in enumerate(scales[:_MOST_TILES])]
    # Tiles of about one width are given the same, so that they form columns.
    usual = 1.5 * min(tile.size.real for tile in tiles)
    width = max(tile.size.real for tile in tiles if tile.size.real <= usual)
    return [replace(t, size=complex(max(t.size.real, width), t.size.imag)) for t in tiles]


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
        what = "Reference" if scene.shape.reference_in_key else "Dark or grey line"
        yield _explained(f"{what}: {scene.reference}.", values, with_reference=True)


def key_notes(scene: Scene) -> Iterator[str]:
    left_out, count = scene.encoding.left_out, len(scene.encoding.spec)
    if count > _MOST_TILES * (2 if isinstance(scene.shape, Radial) else 1):
        yield f"Not all {counted(count, 'variable')} are named here; plot.spec lists them."
    if left_out:
        names = [Font().fit(text_of(name), SMALL_SIZE, TEXT_ROOM - 10) for name in left_out[:12]]
        more = f" and {len(left_out) - 12:,} more" if len(left_out) > 12 else ""
        yield f"Not drawn: {', '.join(names)}{more}."


def _explained(text: str, values: np.ndarray, **sample: object) -> Tile:
    size = _MARK_SAMPLE_SIZE
    words = paragraph(text, room=TEXT_ROOM - size - 6)
    height = max(size, words.size.imag)
    example = Tile(
        0, samples=[Sample(complex(size, -height) / 2, size, values, PLAIN_COLOR, **sample)]
    )  # type: ignore[arg-type]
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
        _SAMPLE_SIZE * shape.aspect + 4, *(font.width(text, SMALL_SIZE) + 7 for text in texts)
    )
    captions, samples = [], []
    for i, ((value, _), text) in enumerate(zip(stops, texts, strict=True)):
        values = np.where(np.arange(len(spec)) == place, value, 0.5)
        x, slot = (i + 0.5) * pitch, shape.setting.slots[place]
        samples.append(
            Sample(complex(x, -_SAMPLE_SIZE / 2), _SAMPLE_SIZE, values, _QUIET_COLOR, 0, slot)
        )
        captions.append(Caption(text, complex(x, -_SAMPLE_SIZE - 1.5), SMALL_SIZE, 1j))
    height = _SAMPLE_SIZE + 1.5 + max(text_height(text, SMALL_SIZE) for text in texts)
    room = max(pitch * len(stops), 112)
    pieces = [paragraph(scale.label, TEXT_SIZE, room, 3, bold=True)]
    if feature or scale.remark:
        pieces.append(paragraph((feature.replace("_", " ") + scale.remark).strip(), muted=True))
    pieces.append(Tile(complex(pitch * len(stops), height), captions, samples))
    if listing:
        pieces.append(paragraph(f"In order: {scale.describe()}", lines=40, muted=True))
    return stacked(pieces, 0.5, "features")


def _spoke_key(shape: Radial, scales: list[FittedScale]) -> list[Tile]:
    """One large glyph at the maximum, over one at the minimum, with every spoke named."""
    count, font = len(scales), Font()
    long = [
        bool(s.unit.levels) and font.width(s.describe(), 1) > (30 if count <= 16 else 15)
        for s in scales
    ]
    notes = [
        f"{len(s.unit.levels)} levels" if apart else s.describe()
        for s, apart in zip(scales, long, strict=True)
    ]
    directions, labels = shape.directions(count), [scale.label for scale in scales]
    names = SpokeNames(directions, labels, notes, TEXT_SIZE)
    for radius in _RADII if count <= _MOST_UPRIGHT else ():
        if (ring := names.upright(radius)).clear:
            break
    else:
        needed = LINE_HEIGHT * 6.6 / abs(directions[1] - directions[0])
        radius = int(np.clip(needed + 1, _RADII[1], _LARGEST_RADIUS))
        ring = SpokeNames(directions, labels, notes, 6.6).turned(radius)
    low, high = ring.bounds(radius + 1)
    centre = complex(-low.real, -high.imag)
    ends = [np.array([end if not s.is_constant else 0.5 for s in scales]) for end in (1.0, 0.0)]
    unknown = np.array([np.nan if np.isnan(scale.low) else 0 for scale in scales])
    samples = [Sample(centre, 2 * radius, end + unknown, PLAIN_COLOR) for end in ends]
    picture = Tile(
        high - low, [replace(each, at=each.at + centre) for each in ring.captions], samples
    )
    legend = paragraph(shape.key_caption, muted=True, room=max(TEXT_ROOM, picture.size.real))
    return [
        stacked([picture, legend], 6, "features"),
        *_level_lists([s for s, apart in zip(scales, long, strict=True) if apart]),
    ]


def _level_lists(scales: list[FittedScale]) -> list[Tile]:
    return [
        stacked(
            [
                paragraph(scale.label, TEXT_SIZE, lines=3, bold=True),
                paragraph(f"From the centre: {scale.describe()}", lines=40, muted=True),
            ],
            0.5,
            "levels",
        )
        for scale in scales
    ]
