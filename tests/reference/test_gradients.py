"""The gradients that the trainers are tied to, against finite differences of their own losses."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime

from embedutils import reference

RNG = np.random.default_rng(0)
U, C, B, B_TILDE = (RNG.standard_normal(shape) for shape in [(3, 2), (4, 2), 3, 4])
X = np.array([[0, 1, 5, 200], [0.5, 0, 0, 3], [9, 9, 0, 1]])


@pytest.mark.parametrize(
    ("function", "parameters", "data"),
    [
        (reference.sgns_loss_and_grads, [U, C], [1, 2, [0, 0, 2]]),
        (reference.fasttext_loss_and_grads, [U, C], [[0, 2, 2], 1, [3, 3, 1]]),
        (reference.glove_loss_and_grads, [U, C, B, B_TILDE], [X]),
    ],
)
def test_gradients_match_finite_differences(function, parameters, data):
    _, *gradients = function(*parameters, *data)
    for i, (parameter, gradient) in enumerate(zip(parameters, gradients, strict=True)):

        def loss(flat, i=i, shape=parameter.shape):
            return function(*parameters[:i], flat.reshape(shape), *parameters[i + 1 :], *data)[0]

        measured = approx_fprime(parameter.ravel(), loss, 1e-7)
        np.testing.assert_allclose(gradient.ravel(), measured, atol=1e-4)
