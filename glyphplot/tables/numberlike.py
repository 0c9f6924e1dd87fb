"""Text that is meant as numbers or dates: read it if it is plain, else say how to mend it."""

import re
from collections.abc import Hashable, Sequence

import numpy as np
import pandas as pd

from ..arrays import Ints
from ..errors import GlyphError, quoted

_SAMPLE_ROWS = 2000
_FEW_LEVELS = 12
_FEWEST_CODES = 4
_REPEATS = 1.5
_BOUND = re.compile(r"[<>≤≥]=?\s?\d+|\d+\s?(\+|[-\u2013]\s?\d+|(or|and) \w+)|none", re.I)
_PLAIN = re.compile(r"[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|inf(inity)?)", re.I | re.ASCII)
_GAP = re.compile(r"n\.?/?[ad]\.?|nan|null|none|missing|unknown|[-\u2013\u2014?.*]+|#\S+", re.I)
_DATE = re.compile(r"(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d\d(\d\d)?)([ T]\d.*)?")
_CLOCK = re.compile(r"\d+:\d\d(:\d\d(\.\d+)?)?")
_DIGITS = r"[-+\u2212]?\d[\d.,'\s]*"
_UNITS = r"[kmc\u00b5]?[gml]|lbs?|oz|ft|in|mi|mph|km/h|h|hrs?|hours?|min|m?s|°\s?[CF]?|[kM]|EUR|USD"
_STRIP = "pd.to_numeric({column}.str.replace(r'[^-0-9.]', '', regex=True))"
# Each way in which people write a number, with its mend. The first that matches is reported.
_SPELLINGS = tuple(
    (re.compile(pattern), mend)
    for pattern, mend in (
        (
            r"[-+]?[1-9]\d{0,2},\d{3}",
            "Read the file with decimal=',' if the comma is a decimal mark, "
            "or with thousands=',' if it groups digits",
        ),
        (r"[-+]?\d*,\d+([eE][-+]?\d+)?", "Read the file with decimal=','"),
        (r"[-+]?\d{1,3}(,\d{3})+(\.\d+)?", "Read the file with thousands=','"),
        (r"[-+]?\d{1,3}(\.\d{3})+(,\d+)?", "Read the file with thousands='.', decimal=','"),
        (
            r"[-+]?\d{1,3}([\s'\u2019]\d{3})+([.,]\d+)?",
            "Read the file with thousands={separator!r}",
        ),
        (rf"{_DIGITS}%", "Use pd.to_numeric({column}.str.rstrip('% '))"),
        (r"\u2212[\d.,]+", "Use pd.to_numeric({column}.str.replace('\\u2212', '-'))"),
        (
            r"\([$€£¥]?[\d.,]+\)|[\d.,]+-",
            "Write negative numbers with a leading minus, then use pd.to_numeric({column})",
        ),
        (rf"-?[$€£¥₹']\s?{_DIGITS}|{_DIGITS}([$€£¥₹]|{_UNITS})", f"Use {_STRIP}"),
    )
)


def is_dates(texts: Sequence[str]) -> bool:
    """Whether these distinct texts are all dates or times of day."""
    return all(_DATE.fullmatch(text) or _CLOCK.fullmatch(text) for text in texts[:_SAMPLE_ROWS])


def is_numbers(name: Hashable, texts: Sequence[str], codes: Ints, index: pd.Index) -> bool:
    """Whether a column of ``texts[codes]`` is plain numbers. Raises if it only nearly is."""
    present = codes[codes >= 0]
    sample, counts = np.unique(present[:: len(present) // _SAMPLE_ROWS + 1], return_counts=True)
    numeric = words = 0
    for code, count in zip(sample, counts, strict=True):
        if _PLAIN.fullmatch(texts[code]) or _mend_for(texts[code]):
            numeric += count
        elif not _GAP.fullmatch(texts[code]):
            words += count
    if numeric == 0 or numeric < words:
        return False
    odd = np.array([not _PLAIN.fullmatch(text) for text in texts] + [False])[codes]
    if not odd.any():
        return True
    if _is_category(name, texts, codes):
        return False
    row = int(odd.argmax())
    text = texts[codes[row]]
    column = f"df[{quoted(name)}]"
    mend = _mend_for(text)
    if mend:
        mend = mend.format(column=column, separator=re.sub(r"[-+\d]", "", text)[:1])
    elif not _GAP.fullmatch(text) and (text == str(name).strip() or (codes[:row] < 0).all()):
        mend = (
            "If that row is a header, read the file with header= or skiprows= to pass over the "
            f"lines above it. If it is a stray value, use pd.to_numeric({column}, errors='coerce')"
        )
    else:
        mend = (
            f"If it stands for a missing value, read the file with na_values=[{text!r}] or use "
            f"pd.to_numeric({column}, errors='coerce')"
        )
    raise GlyphError(
        f"Column {quoted(name)} looks like numbers, but {quoted(text)} in row "
        f"{quoted(index[row])} is not one. {mend}. If the values are classes, use "
        f"{column}.astype('category'); or name the other columns as features."
    )


def _is_category(name: Hashable, texts: Sequence[str], codes: Ints) -> bool:
    """Whether numbers and words together are levels or codes, rather than a misread measurement."""
    counts = np.bincount(codes + 1, minlength=len(texts) + 1)[1:]
    odd = [i for i, text in enumerate(texts[:_SAMPLE_ROWS]) if not _PLAIN.fullmatch(text)]
    words = [i for i in odd if not _mend_for(texts[i]) and not _GAP.fullmatch(texts[i])]
    if len(words) >= _FEWEST_CODES and 2 * len(words) > len(odd):
        return True
    if len(texts) == counts.sum():
        return False
    # A word above all the numbers, or the column's own name, is a header.
    first = codes[(codes >= 0).argmax()]
    words = [i for i in words if texts[i] != str(name).strip() and (i != first or counts[i] > 1)]
    are_codes = counts.sum() >= _REPEATS * len(texts) and not any("." in text for text in texts)
    are_few = len(texts) <= _FEW_LEVELS
    return all(
        (are_few and _BOUND.fullmatch(texts[i]))
        or (i in words and (are_codes or (are_few and counts[i] > 1)))
        for i in odd
    )


def _mend_for(text: str) -> str:
    return next((mend for pattern, mend in _SPELLINGS if pattern.fullmatch(text)), "")
