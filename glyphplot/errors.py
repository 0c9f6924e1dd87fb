"""What glyphplot raises, and the phrases that its messages share."""

import difflib
import inspect
import itertools
import math
import numbers
import os
import warnings
from collections.abc import Collection, Iterable
from typing import Self

import numpy as np


class GlyphError(ValueError):
    """The table or the options cannot be drawn truthfully. The message says why."""


class GlyphWarning(UserWarning):
    """The picture is true, but there is something about it that you should know."""


def warn(message: str) -> None:
    """Warn at the first line outside this package."""
    package = os.path.dirname(__file__) + os.sep
    frame = inspect.currentframe()
    level = 1
    while frame and frame.f_code.co_filename.startswith(package):
        frame = frame.f_back
        level = level + 1
    warnings.warn(message, GlyphWarning, stacklevel=level)


def quoted(value: object) -> str:
    """A value as the user would type it, cut to a readable length."""
    if isinstance(value, np.number | np.bool_ | np.str_):
        value = value.item()
    text = repr(value)
    return text if len(text) <= 90 else text[:87] + "..."


def listed(values: Iterable[object], most: int = 12) -> str:
    items = values if isinstance(values, Collection) else list(values)
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(map(quoted, itertools.islice(items, most))) + more


def counted(count: int | np.integer, noun: str = "row") -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def unknown(what: str, name: object, known: Iterable[object]) -> GlyphError:
    """The error for a name that does not exist, with the nearest one that does."""
    names = list(known)
    by_text = {str(each).strip().casefold(): each for each in names[:5000]}
    nearest = difflib.get_close_matches(str(name).casefold(), by_text, n=1, cutoff=0.55)
    hint = f" Did you mean {quoted(by_text[nearest[0]])}?" if nearest else ""
    return GlyphError(f"There is no {what} {quoted(name)}.{hint} The choices are {listed(names)}.")


def check_choice(what: str, name: object, known: Collection[str]) -> None:
    if not isinstance(name, str) or name not in known:
        raise unknown(what, name, known)


def check_flag(option: str, value: object) -> None:
    if not isinstance(value, bool | np.bool_):
        raise GlyphError(f"{option} must be True or False, not {quoted(value)}.")


def check_count(option: str, value: object, least: int = 1, most: float = math.inf) -> None:
    if isinstance(value, bool) or not isinstance(value, numbers.Integral) or int(value) < least:
        raise GlyphError(f"{option} must be a whole number from {least} up, not {quoted(value)}.")
    if int(value) > most:
        raise GlyphError(f"{option} is {int(value):,}; the limit is {most:,}.")


def check_number(option: str, value: object, low: float, high: float) -> None:
    real = isinstance(value, numbers.Real) and not isinstance(value, bool)
    if not low <= (float(value) if real else math.nan) <= high:  # type: ignore[arg-type]
        raise GlyphError(f"{option} must be a number from {low} to {high}, not {quoted(value)}.")


def noun_of(glyph: object) -> str:
    return type(glyph).__name__.lower()


class Checked:
    """A base for dataclasses whose misspelt options get a suggestion, not a TypeError."""

    def __new__(cls, *args: object, **options: object) -> Self:
        known = [*getattr(cls, "__dataclass_fields__", ())]
        for name in options:
            if name not in known and name not in inspect.signature(cls.__init__).parameters:
                raise unknown(f"{cls.__name__} option", name, known)
        return super().__new__(cls)
