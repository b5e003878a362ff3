"""Chinese, Japanese and Korean counting."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Literal

HAN = "一二三四五六七八九"
_HANGUL = "일이삼사오육칠팔구"
_NATIVE_TENS = ("", "열", "스물", "서른", "마흔", "쉰", "예순", "일흔", "여든", "아흔")
_NATIVE_UNITS = ("", "하나", "둘", "셋", "넷", "다섯", "여섯", "일곱", "여덟", "아홉")
_MILLION = 1_000_000


def by_digit(digits: str, value: int) -> str:
    """The decimal digits written with ten other symbols."""
    return "".join([digits[int(digit)] for digit in str(value)])


def _with_units(
    value: int, *, digits: str, units: str, inner_zero: bool, drop_one: Literal["never", "teens", "always"]
) -> str:
    """Digits followed by the signs for ten, hundred, thousand and ten thousand."""
    if value == 0:
        return digits[0]
    if value >= _MILLION:
        return ""
    myriads, rest = divmod(value, 10_000)
    text, gap = "", False
    if myriads:
        text = _with_units(myriads, digits=digits, units=units, inner_zero=inner_zero, drop_one=drop_one) + units[3]
    for place in (3, 2, 1, 0):
        digit = rest // 10**place % 10
        if digit == 0:
            gap = bool(text)
            continue
        silent = digit == 1 and place > 0 and (drop_one == "always" or (drop_one == "teens" and value < 20))
        text += (digits[0] if gap and inner_zero else "") + ("" if silent else digits[digit])
        text += units[place - 1] if place else ""
        gap = False
    return text


def _short_counting(value: int) -> str:
    digits = "○" + HAN
    if value >= 100:
        return by_digit(digits, value)
    return _with_units(value, digits=digits, units="十", inner_zero=False, drop_one="teens")


def _native_korean(value: int) -> str:
    hundreds, rest = value - value % 100, value % 100
    return (
        (_sino_korean(hundreds) if hundreds or not rest else "") + _NATIVE_TENS[rest // 10] + _NATIVE_UNITS[rest % 10]
    )


_chinese = partial(_with_units, inner_zero=True)
_japanese = partial(_with_units, inner_zero=False)
_sino_korean = partial(_japanese, digits="영" + _HANGUL, units="십백천만", drop_one="always")

FORMATS: dict[str, Callable[[int], str]] = {
    "ideographDigital": partial(by_digit, "〇" + HAN),
    "japaneseDigitalTenThousand": partial(by_digit, "〇" + HAN),
    "taiwaneseDigital": partial(by_digit, "○" + HAN),
    "koreanDigital2": partial(by_digit, "零" + HAN),
    "koreanDigital": partial(by_digit, "영" + _HANGUL),
    "chineseCounting": _short_counting,
    "taiwaneseCounting": _short_counting,
    "chineseCountingThousand": partial(_chinese, digits="〇" + HAN, units="十百千万", drop_one="teens"),
    "taiwaneseCountingThousand": partial(_chinese, digits="零" + HAN, units="十百千萬", drop_one="teens"),
    "chineseLegalSimplified": partial(_chinese, digits="零壹贰叁肆伍陆柒捌玖", units="拾佰仟万", drop_one="never"),
    "ideographLegalTraditional": partial(_chinese, digits="零壹貳參肆伍陸柒捌玖", units="拾佰仟萬", drop_one="never"),
    "japaneseCounting": partial(_japanese, digits="〇" + HAN, units="十百千万", drop_one="always"),
    "japaneseLegal": partial(_japanese, digits="〇壱弐参四伍六七八九", units="拾百阡萬", drop_one="never"),
    "koreanCounting": _sino_korean,
    "koreanLegal": _native_korean,
}

_DIGIT_VALUES = {
    sign: value for row in (HAN, "壹贰叁肆伍陆柒捌玖", "壹貳參肆伍陸柒捌玖") for value, sign in enumerate(row, 1)
}
_DIGIT_VALUES |= dict.fromkeys("〇○零", 0)
_UNIT_VALUES = {"十": 10, "拾": 10, "百": 100, "佰": 100, "千": 1000, "仟": 1000}
HAN_SIGNS = "".join([*_DIGIT_VALUES, *_UNIT_VALUES])


def parse_han(text: str) -> int | None:
    """The value of a Chinese or Japanese number below ten thousand."""
    total = pending = 0
    for sign in text:
        if sign in _UNIT_VALUES:
            total, pending = total + (pending or 1) * _UNIT_VALUES[sign], 0
        elif sign in _DIGIT_VALUES:
            pending = pending * 10 + _DIGIT_VALUES[sign]
        else:
            return None
    return total + pending or None


_MYRIADS = {"亿億": 10**8, "万萬": 10**4}
HAN_AMOUNT = f"[{HAN_SIGNS}][{HAN_SIGNS}{''.join(_MYRIADS)}]{{0,30}}"
"""A regular expression for what ``parse_han_amount`` reads."""


def parse_han_amount(text: str) -> int:
    """The value of a Chinese or Japanese number of any size."""
    total = 0
    for signs, worth in _MYRIADS.items():
        count, found, rest = text.replace(signs[1], signs[0]).partition(signs[0])
        if found:
            total, text = total + parse_han_amount(count) * worth, rest
    return total + (parse_han(text) or 0)
