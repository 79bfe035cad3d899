"""Points, as gradebooks spell them."""

import re
from collections.abc import Iterable
from decimal import Decimal

_NUMBER = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?P<gap>[,.' \xa0\u202f])\d{3}(?:(?P=gap)\d{3})*|\d+)(?:(?!(?P=gap))[.,](?P<part>\d+))?"
)
_WITH_EXPONENT = re.compile(r"\d([.,]\d+)?E[+-]?0*\d", re.IGNORECASE)
_WITH_DECIMALS = re.compile(r"\d+([.,])(?:\d{1,2}|\d{4,})")  # three digits may be thousands


def parse_number(cell: str) -> Decimal | None:
    """Parse a number such as 9.75, 9,75, 1,000.00 or 1E+01. None means that it is not one."""
    if _WITH_EXPONENT.fullmatch(cell):
        return Decimal(cell.replace(",", "."))
    match = _NUMBER.fullmatch(cell)
    return Decimal(f"{''.join(filter(str.isdigit, match['whole']))}.{match['part'] or 0}") if match else None


def format_points(points: Decimal, decimal_sign: str = ".") -> str:
    return f"{points.normalize():f}".replace(".", decimal_sign)


def decimal_sign_of(cells: Iterable[str], delimiter: str) -> str:
    """Return the decimal sign of the first cell with decimals. Where there is none, semicolons mean a decimal comma."""
    signs = (match[1] for cell in cells if (match := _WITH_DECIMALS.fullmatch(cell)))
    return next(signs, "," if delimiter == ";" else ".")
