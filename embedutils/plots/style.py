"""The colours and Matplotlib settings of every figure."""

import matplotlib as mpl
from cycler import cycler

# Okabe and Ito's palette, which colour-blind readers can tell apart.
BLUE, ORANGE, GREEN, RED, PURPLE = "#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7"
INK, GREY = "#222832", "#6B7280"
WIDTH = 6.6  # inches: the book's column


def use_style() -> None:
    """Draw later figures in the course's style, on white so that they suit any theme."""
    mpl.rcParams.update(
        {
            "figure.figsize": (WIDTH, 3.4),
            "figure.facecolor": "white",
            "figure.constrained_layout.use": True,
            "font.size": 10.5,
            "text.color": INK,
            "axes.edgecolor": GREY,
            "axes.labelcolor": INK,
            "axes.titlesize": 11,
            "axes.titleweight": "bold",
            "axes.spines.top": False,
            "axes.spines.right": False,
            # Dashes repeat what the colours say, for print and for colour-blind readers.
            "axes.prop_cycle": cycler(
                color=[BLUE, ORANGE, GREEN, RED, PURPLE, GREY],
                linestyle=["-", "--", "-.", ":", (0, (6, 1, 1, 1, 1, 1)), (0, (2, 3))],
            ),
            "lines.linewidth": 2,
            "lines.markersize": 5,
            "legend.frameon": False,
            "image.cmap": "Blues",
            "svg.hashsalt": "embedutils",
        }
    )
