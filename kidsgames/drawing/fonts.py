"""Which letters matplotlib can draw."""

from matplotlib.font_manager import FontProperties, findfont, get_font


def is_in_font(text: str, properties: FontProperties) -> bool:
    font = get_font(findfont(properties))
    return all(font.get_char_index(ord(letter)) for letter in set(text))
