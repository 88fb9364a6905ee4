import numpy as np

from embedutils.training.replicas import Replicas
from embedutils.training.windows import Windows


def test_each_thread_has_its_own_busy_rows_and_their_changes_add_up():
    replicas = Replicas(visits=np.array([1e6, 0]), workers=2)
    matrix = np.zeros((3 + replicas.rows, 1), np.float32)
    matrix[:3, 0] = [10, 20, 30]
    a, b, c, d = (Windows(np.uint32([0, 1, 2]), None, np.uint32([[1]]), 1, 4) for _ in range(4))

    with replicas.private([matrix], a, 0.1), replicas.private([matrix], b, 0.1):
        assert set(a.words) & set(b.words) == {2} and a.noise[0, 0] == a.words[1]
        matrix[a.words] += 1
        matrix[b.words] += 1
        assert matrix[:3, 0].tolist() == [10, 20, 32]
    # Word 0 is met so often that its two moves count as 1.2 of one.
    with replicas.private([matrix], c, 0.1), replicas.private([matrix], d, 0.1):
        for rows in ([0, 1, 2], c.words, d.words):
            np.testing.assert_allclose(matrix[rows, 0], [11.2, 22, 32])
