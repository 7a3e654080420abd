"""A comma between digits can be a decimal point, a separator of thousands, or the end of a list's item."""

import re

from crazy_eights.common.parsing import THOUSANDS, quote

_START, _SUFFIX = r"(?:^|[=, ])", r"(?:e[+-]?\d+|[a-z]{1,3})?"
_NO_ITEM = re.compile(rf"{_START}([+-]?\d+(?:,\d+){{0,9}},0\d[\d,]*)")  # nobody lists 05 or 000
_ONE_NUMBER = re.compile(rf"(?:.*=)?([+-]?\d+(?:,\d+|(?:,\d{{3}})+){_SUFFIX})", re.IGNORECASE)
_COUNT = re.compile(rf"[+-]?{THOUSANDS}")
_COUNT_OUTSIDE_A_LIST = re.compile(rf"(?<![\w.]){THOUSANDS}\b(?![^\[]*])")


def ambiguous(typed: str, whole: bool = False) -> ValueError:
    """The error for digits and commas that could be one number or several."""
    parts = re.split("[, ]", typed)
    numbers = [".".join(parts)] if len(parts) == 2 and "," in typed and parts[1] != "000" and not whole else []
    numbers += ["".join(parts)] if _COUNT.fullmatch(typed) else []
    one = f"write {' or '.join(numbers)} for one" if numbers else "write a decimal point as a dot"
    return ValueError(f"{quote(typed)} could be one number or several; {one}, or a comma and a space between several")


def join_thousands(options: str) -> str:
    """Make `playouts=2,000, sizes=[64,128]` safe to split at its commas: outside a list, 2,000 is one number."""
    return _COUNT_OUTSIDE_A_LIST.sub(lambda count: count[0].replace(",", "_"), options)


def require_clear_list(items: str, fractional: bool = False) -> None:
    """Refuse `0,01` and `0,5, 0,9` as the inside of a list. `1,2,3` and `64,128` are lists."""
    spaced = [part.strip() for part in re.split(r", +", items)]
    for part in spaced:
        if found := (len(spaced) > 1 and _ONE_NUMBER.fullmatch(part)) or _NO_ITEM.search(part):
            raise ambiguous(found[1])
    parts = items.split(",")  # where fractions are wanted, 0,5 may be one, and 0,1,0,2 lists its 0 twice or is two
    if fractional and all(map(str.isdecimal, parts)) and (len(parts) == 2 or len(set(parts)) < len(parts)):
        raise ambiguous(",".join(parts[:2]))


def is_one_count(text: str, whole: bool = False) -> bool:
    """Whether it is surely one number, as `150,000` is. `1,100` may be two, and is refused."""
    if not _COUNT.fullmatch(text):
        return False
    if not re.search("[, ]0|['’]", text):
        raise ambiguous(text, whole)
    return True


def require_no_decimal_comma(text: str, whole: bool) -> None:
    """`2,3` is two numbers only where they must be whole, and `1,5M` never surely is."""
    if _ONE_NUMBER.fullmatch(text) and not (whole and re.fullmatch(r"[\d,]+", text)):
        raise ambiguous(text)
