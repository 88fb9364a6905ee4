"""Blocks and arrows, for drawing a model with its shapes."""

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import Rectangle

from embedutils.plots.style import BLUE, GREY, WIDTH

Point = tuple[float, float]


def canvas(height: float) -> Axes:
    """Return blank axes that run from 0 to 10 across and 0 to `height` up, in equal units."""
    _, ax = plt.subplots(figsize=(WIDTH, WIDTH * height / 10))
    ax.set(xlim=(0, 10), ylim=(0, height), aspect="equal")
    ax.set_axis_off()
    return ax


def block(
    ax: Axes, centre: Point, size: Point, label: str = "", shape: str = "", colour: str = BLUE
) -> None:
    """Draw a matrix or a step of a model, with `label` inside it and `shape` underneath."""
    (x, y), (width, height) = centre, size
    corner = (x - width / 2, y - height / 2)
    ax.add_patch(Rectangle(corner, *size, facecolor=to_rgba(colour, 0.18), edgecolor=colour))
    ax.text(x, y, label, ha="center", va="center")
    ax.text(x, corner[1] - 0.12, shape, ha="center", va="top", color=GREY, fontsize=9.5)


def arrow(ax: Axes, start: Point, end: Point, label: str = "") -> None:
    """Draw an arrow, with `label` above its middle."""
    ax.annotate("", end, start, arrowprops={"arrowstyle": "-|>", "color": GREY, "linewidth": 1.3})
    middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2 + 0.1
    ax.text(*middle, label, ha="center", va="bottom", fontsize=9.5)
