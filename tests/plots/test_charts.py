from itertools import combinations

import matplotlib.pyplot as plt
import numpy as np
import pytest

from embedutils import plots


@pytest.fixture
def ax():
    with plt.rc_context():
        plots.use_style()
        figure, ax = plt.subplots()
        yield ax
        plt.close(figure)


def test_labels_of_crowded_words_do_not_collide(ax):
    points = np.random.default_rng(0).standard_normal((40, 2)) ** 3
    plots.word_map([f"word{i}" for i in range(40)], points, ax).figure.canvas.draw()
    boxes = [text.get_window_extent() for text in ax.texts if text.get_text()]
    assert len(boxes) == 40
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))


def test_a_heatmap_writes_each_value(ax):
    plots.heatmap([[1234, -0.001], [-np.inf, -2]], ["a", "b"], ["c", "d"], ax)
    assert [text.get_text() for text in ax.texts] == ["1,234.0", "0.0", "−∞", "−2.0"]
