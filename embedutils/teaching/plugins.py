"""Steps that the course adds to nbgrader's pipelines."""

import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbgrader.preprocessors import Execute, NbGraderPreprocessor
from nbgrader.utils import setenv
from traitlets import Unicode

from embedutils import __version__
from embedutils.checks import SEED_VARIABLE
from embedutils.teaching.answers import digest

Step = tuple[NotebookNode, Any]


class StampVersion(NbGraderPreprocessor):
    """Write the library's version into the released notebook, so that a mismatch is noticed."""

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> Step:
        live, fixed = "check_version(embedutils.__version__)", f'check_version("{__version__}")'
        cell.source = cell.source.replace(live, fixed)
        cell.metadata.pop("embedutils", None)
        return cell, resources


class Seal(NbGraderPreprocessor):
    """Record what was released, so that a later release can tell if it was edited by hand."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> Step:
        nb.metadata.embedutils = {"version": __version__, "digest": digest(nb.cells)}
        return nb, resources


class SeededExecute(Execute):
    """Run a submission with the course's private seed, which the hidden checks draw from."""

    seed_file = Unicode(help="The file that holds the seed").tag(config=True)

    def preprocess(self, nb: NotebookNode, resources: Any = None, km: Any = None) -> Step:
        with setenv(**{SEED_VARIABLE: course_seed(Path(self.seed_file))}):
            return super().preprocess(nb, resources, km)


def course_seed(path: Path) -> str:
    """Return the seed that `path` holds, first making one if the course has none."""
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)
        path.write_text(f"{secrets.randbits(128)}\n")
    seed = path.read_text().strip()
    if not seed.isdecimal():
        raise ValueError(f"{path} must hold one whole number. Restore it, or delete it.")
    return seed
