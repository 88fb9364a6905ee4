"""Steps that several test modules share."""

import os
import subprocess
import sysconfig
from contextlib import contextmanager
from pathlib import Path

import nbformat
from click.testing import CliRunner

from embedutils.cli import main

ROOT = Path(__file__).parents[1]
ASSIGNMENTS = sorted(path.name for path in (ROOT / "solutions").glob("[0-9]*"))
ACTIVATED = {"PATH": os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])}


def cli(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def run(*command, cwd=None, **environment):
    """Run a program as a user would, and return what it printed."""
    env = os.environ | ACTIVATED | environment
    result = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout[-3000:] + result.stderr[-6000:]
    return result.stdout + result.stderr


def notebook_of(folder, assignment):
    return Path(folder, assignment, f"{assignment}.ipynb")


def cells_of(path):
    return {cell.id: cell for cell in nbformat.read(path, 4).cells}


@contextmanager
def editing(path):
    """Yield a notebook's cells by id, and save what is left of them afterwards."""
    notebook = nbformat.read(path, 4)
    cells = {cell.id: cell for cell in notebook.cells}
    yield cells
    notebook.cells = list(cells.values())
    nbformat.write(notebook, path)


def complete(path, solution, experiments=False):
    """Type the solution's answers into a student's notebook."""
    with editing(path) as cells:
        for name, cell in cells_of(solution).items():
            if cell.metadata.get("nbgrader", {}).get("solution"):
                cells[name].source = cell.source
            elif "experiment" in cell.metadata.get("tags", []) and not experiments:
                del cells[name]
