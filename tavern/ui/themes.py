"""The two themes, and the ink that each person's name is written in."""

import math

from textual.color import Color, Lab, lab_to_rgb, rgb_to_lab
from textual.theme import Theme

_DEGREES_AN_INK = 10


def ink(hue: int) -> str:
    """A theme variable, so that text already on screen follows a change of theme."""
    return f"$ink-{hue // _DEGREES_AN_INK}"


def _inks(lightness: float, chroma: float) -> dict[str, str]:
    """Every hue at one perceived lightness and strength, so that yellow is as legible as blue."""
    inks = {}
    for hue in range(0, 360, _DEGREES_AN_INK):
        _, a, b = rgb_to_lab(Color.from_hsl(hue / 360, 0.5, 0.5))
        scale = chroma / math.hypot(a, b)
        colour = lab_to_rgb(Lab(lightness, a * scale, b * scale))
        inks[ink(hue).removeprefix("$")] = colour.clamped.hex
    return inks


def _variables(quiet: str, faint: str, cursor: str, text: str) -> dict[str, str]:
    return {
        "quiet": quiet,
        "faint": faint,
        "cursor": cursor,
        "block-cursor-background": cursor,
        "block-cursor-foreground": text,
        "block-cursor-blurred-background": cursor,
        "block-cursor-blurred-text-style": "bold",
        "footer-description-foreground": quiet,
        "scrollbar": faint,
    }


DARK = Theme(
    name="candlelight",
    dark=True,
    background="#1c1512",
    surface="#271e19",
    panel="#33261e",
    foreground="#f1e4cc",
    primary="#e8a94e",
    secondary="#c9794a",
    accent="#e8a94e",
    success="#a3bd72",
    warning="#f0905a",
    error="#f27d6b",
    variables=_variables("#ab9880", "#5e4a3b", "#503722", "#fff4dd") | _inks(74, 38),
)

LIGHT = Theme(
    name="parchment",
    dark=False,
    background="#f8f0de",
    surface="#f0e4cb",
    panel="#e7d7b7",
    foreground="#33241a",
    primary="#92480f",
    secondary="#a8613a",
    accent="#92480f",
    success="#4c6a22",
    warning="#ab3f0e",
    error="#ab2a1e",
    variables=_variables("#705c46", "#bfa985", "#eccf98", "#24170e") | _inks(39, 42),
)
