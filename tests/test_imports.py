"""Imports run one way."""

import ast
import sys
from pathlib import Path

import pytest

LIBRARY = Path(__file__).parents[1] / "embedutils"


def imported_by(part):
    """Return the outside packages, and the library's other parts, that one part imports."""
    paths = [*(LIBRARY / part).rglob("*.py"), *LIBRARY.glob(f"{part}.py")]
    names = set()
    for node in (node for path in paths for node in ast.walk(ast.parse(path.read_bytes()))):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            names |= {f"{node.module}.{alias.name}" for alias in node.names}
    tops = {name.removeprefix("embedutils.").split(".")[0] for name in names}
    return tops - sys.stdlib_module_names - {part}


def test_reference_needs_only_numpy_and_scipy():
    assert imported_by("reference") <= {"numpy", "scipy"}


def test_checks_need_only_reference():
    assert imported_by("checks") <= {"numpy", "scipy", "reference"}


@pytest.mark.parametrize("part", sorted({path.stem for path in LIBRARY.iterdir()} - {"cli"}))
def test_only_the_command_line_imports_teaching(part):
    assert not imported_by(part) & {"cli", "teaching"}
