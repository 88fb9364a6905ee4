"""Every exercise is held to the same standard, using its own list of known mistakes."""

import inspect
import re
from importlib import import_module
from itertools import cycle
from pathlib import Path

import numpy as np
import pytest

from embedutils import check, reference
from embedutils.checks import SEED_VARIABLE, CheckFailed, exercises
from embedutils.checks.calling import call
from embedutils.checks.comparing import as_results

BOOK = Path(__file__).parents[2] / "book"
EXERCISES = list(exercises().values())
MISTAKES = [(exercise, mistake) for exercise in EXERCISES for mistake in exercise.mistakes]

each_exercise = pytest.mark.parametrize("exercise", EXERCISES, ids=lambda e: e.name)


def replaying(exercise, outcomes):
    """Return an answer that gives recorded outcomes, so that `check` cannot see what made them."""
    upcoming = cycle(outcomes)

    def answer(*arguments):
        outcome = next(upcoming)
        if outcome.error:
            raise outcome.error
        return outcome.value

    answer.__name__ = exercise.name
    return answer


def on_visible_cases(exercise, function):
    return [call(function, case) for case in exercise.visible_cases()]


def second_answer(exercise):
    return getattr(import_module(f"tests.checks.answers.ch{exercise.chapter:02}"), exercise.name)


@each_exercise
def test_the_reference_is_public(exercise):
    assert getattr(reference, exercise.name) is exercise.reference


@each_exercise
def test_has_three_distinct_mistakes(exercise):
    assert len({mistake.name for mistake in exercise.mistakes}) >= 3


@pytest.mark.parametrize(
    ("exercise", "mistake"), MISTAKES, ids=[f"{e.name}-{m.name}" for e, m in MISTAKES]
)
def test_known_mistake_fails_and_gets_its_own_name(exercise, mistake):
    with pytest.raises(CheckFailed) as failure:
        check(replaying(exercise, on_visible_cases(exercise, mistake.function)))
    assert failure.value.mistake == mistake.name
    assert f"Likely cause: {mistake.explanation}" in str(failure.value)
    assert len(mistake.explanation) > 20
    assert "second thing" not in str(failure.value)


@each_exercise
def test_no_mistake_is_known_by_its_crash_alone(exercise):
    for mistake in exercise.mistakes:
        assert not all(outcome.error for outcome in on_visible_cases(exercise, mistake.function))


@each_exercise
def test_an_answer_of_zeros_fails_and_is_not_guessed_at(exercise):
    outcomes = on_visible_cases(exercise, exercise.reference)
    for outcome in outcomes:
        zeros = [np.zeros(part.shape) for part in as_results(exercise, outcome.value).values()]
        outcome.value = zeros if len(zeros) > 1 else zeros[0]
    with pytest.raises(CheckFailed) as failure:
        check(replaying(exercise, outcomes))
    assert failure.value.mistake is None


@each_exercise
def test_second_answer_passes_whatever_the_seed(exercise, monkeypatch):
    for seed in range(25):
        monkeypatch.setenv(SEED_VARIABLE, str(seed))
        check(second_answer(exercise), hidden=True)


@each_exercise
def test_single_precision_passes_whatever_the_seed(exercise, monkeypatch):
    def single(value):
        return value.astype("float32") if getattr(value, "dtype", None) == "float64" else value

    for seed in range(25):
        monkeypatch.setenv(SEED_VARIABLE, str(seed))
        cases = exercise.visible_cases() + exercise.hidden_cases(seed)
        rounded = [{name: single(value) for name, value in case.items()} for case in cases]
        check(replaying(exercise, [call(exercise.reference, c) for c in rounded]), hidden=True)


@each_exercise
def test_memorised_visible_cases_fail_whatever_the_seed(exercise, monkeypatch):
    memorised = on_visible_cases(exercise, exercise.reference)
    check(replaying(exercise, memorised))
    for seed in range(10):
        monkeypatch.setenv(SEED_VARIABLE, str(seed))
        outcomes = memorised + memorised[:1] * len(exercise.hidden_cases(seed))
        with pytest.raises(CheckFailed, match="wrong on hidden ones"):
            check(replaying(exercise, outcomes), hidden=True)


@each_exercise
def test_cases_follow_the_signature(exercise):
    parameters = list(inspect.signature(exercise.reference).parameters)
    for case in exercise.visible_cases():
        assert list(case) == parameters[: len(case)]
        assert not call(exercise.reference, case).changed


@each_exercise
def test_advice_points_to_a_real_heading(exercise):
    (chapter,) = BOOK.glob(f"{exercise.chapter:02}-*.md")
    headings = re.findall(r"^#+ (.*)", chapter.read_text(encoding="utf-8"), re.MULTILINE)
    sections = {exercise.section, *(mistake.section for mistake in exercise.mistakes)} - {""}
    assert sections <= set(headings)
