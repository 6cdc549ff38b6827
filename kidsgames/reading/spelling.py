"""Rewrites the many ways to type one thing into a single way, before any arithmetic."""

import re
import unicodedata
from collections.abc import Container

QUOTES = "\"'`“”„‘’«»"
RAISED, LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉"
SIGNS = {
    "-": ["−", "–", "—", "‐", "‑"],
    "*": ["×", "·", "⋅", "∙", "∗", "✕", "✖", r"\times", r"\cdot"],
    "/": ["⁄", "∕"],
    "÷": [r"\div", "➗"],
    "^": ["**", "ˆ"],
    "%": [r"\%"],
    "...": ["…"],
    ",": ["、", "،"],
    "->": ["→", "=>", "⇒"],
    "": ["$", "\u200b", "\ufeff", "\ufe0f", r"\left", r"\right"],
}
COUNTING = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)
TENS = "thirty forty fifty sixty seventy eighty ninety"
PARTS = "half third quarter fifth sixth seventh eighth ninth tenth eleventh twelfth"
NUMBER_WORDS = {word: n for n, word in enumerate(COUNTING.split())}
NUMBER_WORDS |= {"none": 0, "nought": 0}
NUMBER_WORDS |= {word: 10 * n for n, word in enumerate(TENS.split(), 3)}
PART_WORDS = {word: n for n, word in enumerate(PARTS.split(), 2)} | {"fourth": 4, "halve": 2}
OPERATOR_WORDS = {
    "out of": " in ",
    "over": "/",
    "divided by": "÷",
    "plus": "+",
    "minus": "-",
    "per ?cent": "%",
    "squared": "^2",
    "cubed": "^3",
}
# After a number, these change what it means, so they are not dropped as if they were its unit.
NO_UNIT = re.compile(
    r"(hundred|thousand|.illion|dozen|\w+th|half|point|root|factorial|recurring|repeating|double"
    r"|twice|negative|more|less|fewer|least|most|under|above|below|not|and|but|either|except)s?"
)
# A unit ends in a plural, or in one of these.
UNIT = re.compile(r"\w+[^s]s|people|children|chance|probability|them|each|oil|turn|roll|game|card")
# Each has the digits before the point, those that do not repeat, and those that do.
RECURRING = (
    r"(?<!\d)(\d*)[.,](\d*?)(\d)\3\3+\.\.\.",
    r"(?<!\d)(\d+)[.,](\d*)\((\d+)\)",
    r"(?<!\d)(\d*)[.,](\d*?)(\d)\3*(?: recurring| repeating|[\u0304\u0305\u0307])",
)
REMARK = re.compile(
    r"(?is)[,.]?\s+\(?(i think|i guess|maybe|probably|on average|on square \d+|of a [a-z]+"
    r"|(because|since)\s.*)\)?\W*$"
)
OPENING = re.compile(
    r"(?i)^((i think|maybe|probably|so|"
    r"it is|it's|its|(the )?answer( is|:)?|about|around|roughly|approximately|"
    r"approx\.?|exactly|a(?= +\d))\s+|[~≈=]\s*)+"
)


def plain_signs(text: str) -> str:
    """Replace what word processors, phones and LaTeX type by what a keyboard has."""
    text = "".join(unicodedata.normalize("NFKC", c) if "！" <= c <= "～" else c for c in text)
    text = "".join(c for c in text if not "\U0001f000" <= c <= "\U0001faff")  # Emoji.
    for sign, others in SIGNS.items():
        for other in others:
            text = text.replace(other, sign)
    text = re.sub(r"\\[dt]?frac *(?:\{([^{}]*)\}|(\d)) *(?:\{([^{}]*)\}|(\d))", _from_latex, text)
    return re.sub(r"[^\S\n]+", " ", text).strip()


def _from_latex(found: re.Match[str]) -> str:
    above, below = found[1] or found[2], found[3] or found[4]
    return f" {above}/{below}" if f"{above}{below}".isdecimal() else f"(({above})/({below}))"


def bare(text: str) -> str:
    """Take away the blank's dots, quotes, and the mark that ends a sentence."""
    text = re.sub(r"^(\.{2,}(?!\.)|[\s" + QUOTES + "])+", "", text)
    return text.rstrip(f" \n.?;,{QUOTES}")


def without_remark(text: str) -> str:
    """Drop an "I think" or a "because ..." from the end."""
    return REMARK.sub("", text)


def as_arithmetic(text: str, variables: Container[str]) -> str:
    """Turn words, raised digits and signs such as ½ into digits and operators."""
    for pattern in RECURRING:
        text = re.sub(pattern, _recurring, text)
    text = bare(OPENING.sub("", bare(" ".join(text.split()))))
    text = re.sub(f"([{RAISED}]+)/([{LOWERED}]+)", lambda found: f" {_level(found[0])}", text)
    text = re.sub(f"⁻?[{RAISED}ⁿ]+", lambda found: f"^({_level(found[0])})", text)
    text = re.sub(r"((?<![\d.,/])\d+ ?)?([¼-¾⅐-⅞])", _from_fraction_sign, text)
    text = re.sub(r"[^\W\d]\w*", lambda found: _in_digits(found[0], variables), text)
    parts = "|".join(PART_WORDS)
    text = re.sub(rf"(?i)\b(?:(\d+|an?)[ -]+)?({parts})s?\b", _from_part_word, text)
    text = re.sub(r"(/\d+)(th|rd|nd)s?\b", r"\1", text)
    text = re.sub(r"(?i)(?<=\d) and (?=\d+/\d)", " ", text)
    text = re.sub(r"(?i)^(\d+) of (the )?(?=\d+( \D+)?$)", r"\1 in ", text)  # But not 1/9 of 180.
    for word, operator in OPERATOR_WORDS.items():
        text = re.sub(rf"(?i) *(?<![a-z_]){word}\b *", operator, text)
    text = re.sub(r"(?<=[\d)%]) *[xX] *(?=[\d.])", "*", text)
    return _without_units(text, variables).strip()


def _level(digits: str) -> str:
    return unicodedata.normalize("NFKC", digits).replace("−", "-")


def _recurring(found: re.Match[str]) -> str:
    """0.1666... is 0.1, and 6/9 of a tenth."""
    whole, fixed, repeated = found.groups()
    return f"({whole or 0}.{fixed or 0}+{repeated}/{'9' * len(repeated)}/10^{len(fixed)})"


def _from_fraction_sign(found: re.Match[str]) -> str:
    fraction = unicodedata.normalize("NFKC", found[2]).replace("⁄", "/")
    follows_a_decimal = not found[1] and found.string[: found.start()].rstrip()[-1:].isdigit()
    return found[0] if follows_a_decimal else f"({found[1] or ''} {fraction})"


def _in_digits(word: str, variables: Container[str]) -> str:
    return word if word in variables else str(NUMBER_WORDS.get(word.lower(), word))


def _from_part_word(found: re.Match[str]) -> str:
    count = found[1] if found[1] and found[1].isdecimal() else 1
    return f"{count}/{PART_WORDS[found[2].lower()]}"


def _without_units(text: str, variables: Container[str]) -> str:
    """Drop the words in "20 players" and "4 rolls in 6", unless they could change the number."""

    def drop(found: re.Match[str]) -> str:
        words = found[0].split()
        if words[0] == "more":  # As in "2 more turns".
            words = words[1:] or words
        may_matter = any(word in variables or NO_UNIT.fullmatch(word.lower()) for word in words)
        return "" if UNIT.fullmatch(words[-1].lower()) and not may_matter else found[0]

    return re.sub(r"(?<=[\d)%])( of(?= the))?( [^\W\d_]{3,}){1,3}(?=$| +in )", drop, text)
