"""The order that people expect of levels: "low" before "high", and "A2" before "A10"."""

import datetime
import decimal
import numbers
import re
from collections.abc import Hashable, Sequence

import pandas as pd

# Each series is in rising order. Words between slashes are of one rank.
_SERIES = (
    "none/no/zero, lowest, very low, low/lo/lower, medium low/lower middle, "
    "medium/med/mid/middle/moderate/average/normal/intermediate, medium high/upper middle, "
    "high/hi/higher/upper, very high, highest/extreme/critical",
    "tiny, very small, small/little, medium/mid/midsize, large/big, very large, huge",
    "xxs, xs, s, m, l, xl, xxl",
    "worst, terrible, very poor/very bad, poor/bad, below average, fair, average/ok/okay/medium, "
    "above average, good, very good, great/premium, excellent/ideal, outstanding/best",
    "much worse, worse, same/unchanged, better, much better",
    "never, almost never/very rarely, rarely/seldom, occasionally, sometimes, often/frequently, "
    "very often/usually, almost always, always",
    "never, yearly, monthly, weekly, daily",
    "strongly disagree, disagree, somewhat disagree/slightly disagree, "
    "neutral/undecided/neither/neither agree nor disagree, somewhat agree/slightly agree, agree, "
    "strongly agree",
    "very dissatisfied, dissatisfied, neutral, satisfied, very satisfied",
    "very unlikely, unlikely, neutral, somewhat likely, likely, very likely",
    "none/absent, minimal, slight/mild/light, some, moderate/medium, marked/heavy, severe",
    "absent, present",
    "negative, neutral, positive",
    "weak, moderate/medium, strong",
    "very easy, easy, medium/moderate, hard/difficult, very hard",
    "slow, medium/moderate, fast",
    "short, medium, long/tall",
    "cold, cool, mild, warm, hot",
    "young, middle/middle aged, old",
    "infant, child, teen, adult, senior",
    "beginner/novice, intermediate, advanced, expert",
    "before/pre, during, after/post",
    "early, mid/middle, late",
    "red, amber/yellow, green",
    "bronze, silver, gold, platinum",
    "zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve",
    "first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth",
    "morning, noon/midday, afternoon, evening, night",
    "spring, summer, autumn/fall, winter",
    "monday/mon, tuesday/tue/tues, wednesday/wed, thursday/thu/thur/thurs, friday/fri, "
    "saturday/sat, sunday/sun",
    "january/jan, february/feb, march/mar, april/apr, may, june/jun, july/jul, august/aug, "
    "september/sep/sept, october/oct, november/nov, december/dec",
)
_RANKS = [
    {word: rank for rank, words in enumerate(series.split(", ")) for word in words.split("/")}
    for series in _SERIES
]
_MOST_WORDS = 24
_NATURAL_SORT_LIMIT = 5000
_STRAYS = frozenset(
    [
        "unknown",
        "not known",
        "don't know",
        "dont know",
        "do not know",
        "dk",
        "not sure",
        "unsure",
        "no opinion",
        "no answer",
        "refused",
        "prefer not to say",
        "prefer not to answer",
        "not applicable",
        "not stated",
        "n/a",
        "na",
        "missing",
        "other",
        "?",
    ]
)
_AMOUNT = r"[$€£¥₹]?\s*(-?(\d{1,3}(,\d{3})+(?!\d)|\d+)(\.\d+)?)([km]\b)?"
_BELOW = ("<", "≤", "under", "below", "less than", "up to")
_ABOVE = (">", "≥", "over", "above", "more than", "at least")
_LEADING_NUMBER = re.compile(rf"({'|'.join(_BELOW + _ABOVE)}|[(\[])?=?\s*{_AMOUNT}")
_MULTIPLES = {"k": 1e3, "m": 1e6}
# After its first number, a range has a second one, or is open at the top.
_REST_OF_RANGE = re.compile(rf"\s*(\+|or more|or less|(or|and) \w+|(to|[-\u2013,])\s*{_AMOUNT})")


def split_strays(levels: Sequence[Hashable]) -> tuple[list[Hashable], list[Hashable]]:
    """The answers, and those such as "don't know" that are none."""
    if len(levels) > _MOST_WORDS:
        return list(levels), []
    strays = [level for level in levels if _plain_words(level) in _STRAYS]
    return [level for level in levels if level not in strays], in_natural_order(strays)


def in_range_order(levels: Sequence[Hashable]) -> list[Hashable] | None:
    """The levels in order, if all begin with a number, and some are ranges such as "$10-$20"."""
    if not 1 < len(levels) <= _MOST_WORDS:
        return None
    numbers = [_LEADING_NUMBER.match(str(level).casefold()) for level in levels]
    are_ranges = [n and (n[1] or _REST_OF_RANGE.match(n.string, n.end())) for n in numbers]
    return in_natural_order(levels) if all(numbers) and any(are_ranges) else None


def in_word_order(levels: Sequence[Hashable]) -> list[Hashable] | None:
    """The levels in order, if all are words of one well-known series."""
    if not 1 < len(levels) <= _MOST_WORDS:
        return None
    words = {level: _plain_words(level) for level in levels}
    for ranks in _RANKS:
        found = {ranks.get(word) for word in words.values()}
        # Two letters may as well be codes, such as M and S for married and single.
        are_initials = len(levels) == 2 and all(len(word) == 1 for word in words.values())
        if None not in found and len(found) == len(levels) and not are_initials:
            return sorted(levels, key=lambda level: ranks[words[level]])
    return None


def in_natural_order(levels: Sequence[Hashable]) -> list[Hashable]:
    return sorted(levels, key=natural_key if len(levels) < _NATURAL_SORT_LIMIT else str)


def natural_key(value: object) -> tuple[object, ...]:
    """Sort numbers by size, "<1" and "3+" among them, and text so that "A2" precedes "A10"."""
    if isinstance(value, numbers.Real | decimal.Decimal):
        return 0, value, 0, []
    if isinstance(value, pd.Interval | datetime.timedelta):
        return 1, type(value).__name__, value
    text = str(value).casefold()
    pieces = [
        int(piece) if i % 2 else piece for i, piece in enumerate(re.split(r"(\d{1,18})", text))
    ]
    if number := _LEADING_NUMBER.match(text):
        amount = float(number[2].replace(",", "")) * _MULTIPLES.get(number[6], 1)
        return 0, amount, (number[1] in _ABOVE) - (number[1] in _BELOW), pieces, str(value)
    return 2, pieces, str(value)


def _plain_words(level: Hashable) -> str:
    return re.sub(r"[\s_.-]+", " ", str(level)).strip().casefold().replace("\u2019", "'")
