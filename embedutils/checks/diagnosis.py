"""Finding the known mistake that behaves as a student's function does."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from operator import or_

import numpy as np

from embedutils.checks.calling import Outcome, call
from embedutils.checks.comparing import Results, Unusable, aligned, as_results, same
from embedutils.checks.exercise import Case, Exercise, Mistake


@dataclass
class Trial:
    """One input, the right results for it, and what a function did with it."""

    exercise: Exercise
    case: Case
    expected: Results
    outcome: Outcome

    def wrong(self, outputs: Sequence[str]) -> list[str]:
        """Return those of `outputs` that are not right."""
        got = _results(self.exercise, self.outcome)
        return [name for name in outputs if not self.agrees(got, self.expected, name)]

    def agrees(
        self, got: Results, other: Results, name: str, mistake: Mistake | None = None
    ) -> bool:
        """Say whether two sets of results share the output `name`, as `mistake` would see it."""
        if name not in got or name not in other:
            return False
        ours, theirs = aligned(self.exercise, got[name], other[name], self.case), other[name]
        if mistake and ours.dtype.kind == theirs.dtype.kind:
            ours, theirs = mistake.blur(ours), mistake.blur(theirs)
        return same(ours, theirs)


def diagnose(trials: list[Trial], outputs: Sequence[str]) -> tuple[Mistake | None, bool]:
    """Return the mistake behind the first failure, if one is known, and whether it explains all.

    A student may have made two mistakes at once. One of them is still named when it alone gives
    the same wrong values on the first failing input and two others, and fails nowhere that the
    student passes.
    """
    failed = [bool(trial.wrong(outputs)) for trial in trials]
    first = failed.index(True)
    partial = []
    for mistake in trials[0].exercise.mistakes:
        if not _behaves_like(trials[first], mistake, outputs):
            continue
        alike = [_behaves_like(trial, mistake, outputs) for trial in trials]
        if all(alike):
            return mistake, True
        shared = [trial for trial in compress(trials, alike) if trial.wrong(outputs)]
        if sum(map(_is_telling, shared)) >= 3 and all(map(or_, alike, failed)):
            partial.append(mistake)
    return (partial[0] if len(partial) == 1 else None), False


def _behaves_like(trial: Trial, mistake: Mistake, outputs: Sequence[str]) -> bool:
    known = call(mistake.function, trial.case)
    if known.error or trial.outcome.error:
        return type(known.error) is type(trial.outcome.error)
    got, wrong = _results(trial.exercise, trial.outcome), _results(trial.exercise, known)
    return all(trial.agrees(got, wrong, name, mistake) for name in outputs)


def _is_telling(trial: Trial) -> bool:
    # Countless different mistakes end in a crash, or in nothing but zeros.
    return any(map(np.count_nonzero, _results(trial.exercise, trial.outcome).values()))


def _results(exercise: Exercise, outcome: Outcome) -> Results:
    try:
        return as_results(exercise, outcome.value)
    except Unusable:
        return {}
