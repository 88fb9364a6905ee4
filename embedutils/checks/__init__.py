"""Checks that say what is wrong with an answer."""

from embedutils.checks.catalogue import exercises
from embedutils.checks.checker import SEED_VARIABLE, CheckFailed, check
from embedutils.checks.exercise import Exercise

__all__ = ["SEED_VARIABLE", "CheckFailed", "Exercise", "check", "exercises"]
