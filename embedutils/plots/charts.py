"""The charts that many chapters and notebooks draw."""

from collections.abc import Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.transforms import Bbox
from numpy.typing import ArrayLike

from embedutils.plots.style import BLUE, GREY, INK


def heatmap(
    values: ArrayLike,
    rows: Sequence[str],
    columns: Sequence[str],
    ax: Axes | None = None,
    digits: int = 1,
) -> Axes:
    """Draw a small table as shaded cells, each with its number. Negative values are red."""
    ax = ax or plt.gca()
    table = np.asarray(values, dtype=float)
    finite = table[np.isfinite(table)]
    reach = np.abs(finite).max(initial=0) or 1
    signed = (finite < 0).any()
    colours, lowest = ("RdBu", -reach) if signed else ("Blues", 0)
    ax.imshow(table, cmap=colours, vmin=lowest, vmax=reach, aspect="auto", interpolation="none")
    for (row, column), value in np.ndenumerate(table):
        text = f"{value:z,.{digits}f}".replace("-", "−").replace("inf", "∞")
        colour = "white" if np.isfinite(value) and abs(value) > 0.6 * reach else INK
        ax.text(column, row, text, ha="center", va="center", color=colour, fontsize=9)
    ax.set_xticks(range(len(columns)), columns)
    if len(columns) * max(map(len, columns)) > 24:  # too long to lie side by side
        plt.setp(ax.get_xticklabels(), rotation=40, ha="right", rotation_mode="anchor")
    ax.set_yticks(range(len(rows)), rows)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    return ax


def bars(
    labels: Sequence[str], values: ArrayLike, ax: Axes | None = None, colour: str = BLUE
) -> Axes:
    """Draw a horizontal bar for each label, the first on top."""
    ax = ax or plt.gca()
    ax.barh(range(len(labels)), values, tick_label=labels, color=colour)
    ax.set_ylim(len(labels) - 0.4, -0.6)
    ax.tick_params(axis="y", length=0)
    return ax


def word_map(
    words: Sequence[str],
    points: ArrayLike,
    ax: Axes | None = None,
    colours: str | Sequence[str] = BLUE,
) -> Axes:
    """Draw words at 2-D points, each label in the nearest spot that nothing else covers.

    Call it last, once the axes have their titles: labels are placed for the layout as it stands.
    """
    ax = ax or plt.gca()
    xy = np.asarray(points, dtype=float)
    ax.scatter(xy[:, 0], xy[:, 1], c=colours, s=22, zorder=3)
    ax.margins(0.1)
    ax.figure.canvas.draw()
    taken = [Bbox.from_bounds(x - 3, y - 3, 6, 6) for x, y in ax.transData.transform(xy)]
    for word, point in zip(words, xy, strict=True):
        taken.append(_place_label(ax, word, tuple(point), taken))
    return ax


def _place_label(ax: Axes, word: str, point: tuple[float, float], taken: list[Bbox]) -> Bbox:
    label = ax.annotate(
        word, point, (0, 0), textcoords="offset points", ha="center", va="center", fontsize=9
    )
    label.set_in_layout(False)
    centred = label.get_window_extent().padded(1)
    directions = np.array([(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)])
    reach = np.array(centred.size) / 2
    spots = [(gap, way * (reach + gap)) for gap in range(4, 120, 7) for way in directions]

    def clashes(spot: tuple[int, np.ndarray]) -> int:
        box = centred.translated(*spot[1])
        return box.count_overlaps(taken) + 4 - ax.bbox.count_contains(box.corners())

    gap, shift = min(spots, key=clashes)  # the first of the best is the nearest
    label.xyann = tuple(shift * 72 / ax.figure.dpi)
    if gap > 4:
        line = {"arrowstyle": "-", "color": GREY, "linewidth": 0.6, "shrinkA": 0, "shrinkB": 2}
        edge = np.sign(shift) * gap * 72 / ax.figure.dpi
        ax.annotate("", point, tuple(edge), textcoords="offset points", arrowprops=line)
    return centred.translated(*shift)
