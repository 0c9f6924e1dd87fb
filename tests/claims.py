"""Reading descriptions and reasons as a reader would, and checking them with pandas alone."""

import re

import numpy as np
import pandas as pd

NO_CLAIM = ("nothing sets it apart", "too few rows to tell")


def is_rounded(text, value):
    """Whether a printed number or percentage is this value, to its last digit."""
    number = text.replace(",", "").rstrip("%")
    digits, _, exponent = number.partition("e")
    last = 10.0 ** (int(exponent or 0) - len(digits.partition(".")[2]))
    return abs(float(number) - value * (100 if text.endswith("%") else 1)) <= 0.5001 * last


def is_printed(text, column, value):
    if isinstance(column.dtype, pd.CategoricalDtype):
        return text == str(column.cat.categories[int(value)])
    return is_rounded(text, value)


def as_numbers(column):
    if isinstance(column.dtype, pd.CategoricalDtype):
        return column.cat.codes.where(column.notna())
    return column.astype(float)


def quantile(column, share):
    is_levels = isinstance(column.dtype, pd.CategoricalDtype)
    return np.nanquantile(
        as_numbers(column), share, method="inverted_cdf" if is_levels else "linear"
    )


def check_description(text, table, is_member):
    """Its values are right, and it holds for most of the group's rows. Gives its columns."""
    if text in NO_CLAIM:
        return []
    columns = []
    for phrase in text.split("; "):
        words, own, whose, usual = re.fullmatch(
            r"(.+) \((.+), (all|others) (.+)\)", phrase
        ).groups()
        assert (whose == "others") == (is_member.mean() > 0.5), phrase
        is_baseline = ~is_member if whose == "others" else np.ones(len(table), bool)
        if " = " in words or words.startswith("no "):
            name, _, level = words.removeprefix("no ").partition(" = ")
            column = table[name]
            holds = column.isna()
            if level:
                holds = column.astype(str).str.removesuffix(".0").eq(level).where(column.notna())
            assert is_rounded(own, holds[is_member].mean()), phrase
            assert is_rounded(usual, holds[is_baseline].mean()), phrase
            holds = holds.eq(True)
        else:
            adjective, name = words.split(" ", 1)
            column, numbers = table[name], as_numbers(table[name])
            low, median, high = (quantile(column[is_baseline], q) for q in (0.25, 0.5, 0.75))
            assert is_printed(own, column, quantile(column[is_member], 0.5)), phrase
            assert is_printed(usual, column, median), phrase
            sides = {"high": numbers > median, "low": numbers < median}
            holds = sides.get(adjective, numbers.between(low, high))
        assert holds[is_member].mean() > 0.5, phrase
        assert holds[is_member].mean() > holds[~is_member].mean(), phrase
        columns.append(name)
    assert len(set(columns)) == len(columns) <= 3
    return columns


def check_reason(text, table, position):
    """Its values are right, and the row is outside what it calls usual. Gives its columns."""
    if text == "no single value is unusual":
        return []
    pattern = r"(\S+) (.+?), usually (.+?)(?: to (.+?))?(?: for (\S+) (?:near )?(.+))?"
    own_words = text.removesuffix(" in similar rows")
    name, own, low, high, partner, at = re.fullmatch(pattern, own_words).groups()
    column, numbers = table[name], as_numbers(table[name])
    assert is_printed(own, column, numbers.iloc[position]), text
    if own_words != text:
        # Which rows are like it is for the package to say, so only the wording is checked.
        assert own not in (low, high), text
        return [name]
    if partner is None:
        assert is_printed(low, column, quantile(column, 0.25)), text
        assert is_printed(high or low, column, quantile(column, 0.75)), text
        like = numbers
    else:
        others = as_numbers(table[partner])
        assert is_printed(at, table[partner], others.iloc[position]), text
        gaps = (others.rank() - others.rank().iloc[position]).abs()
        like = numbers[gaps <= gaps.nsmallest(max(len(table) // 20, 8)).max()]
    assert not like.quantile(0.25) <= numbers.iloc[position] <= like.quantile(0.75), text
    return [name] if partner is None else [name, partner]
