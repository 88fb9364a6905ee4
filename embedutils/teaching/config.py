"""nbgrader's settings for a course folder."""

import os
import sysconfig
from pathlib import Path

from nbgrader.converters import Autograde, GenerateAssignment
from nbgrader.preprocessors import Execute
from traitlets.config import Config
from traitlets.config.loader import PyFileConfigLoader

from embedutils.teaching import CourseError
from embedutils.teaching.plugins import Seal, SeededExecute, StampVersion

_SCRIPTS = sysconfig.get_path("scripts")


def configure(c: Config, root: Path) -> None:
    """Point nbgrader at the course in `root`, and add the course's plug-ins."""
    c.CourseDirectory.root = str(root)
    c.CourseDirectory.course_id = "embeddings"
    c.CourseDirectory.source_directory = "solutions"
    c.CourseDirectory.release_directory = "exercises"
    c.Exchange.root = str(root / "exchange")
    (root / "exchange").mkdir(exist_ok=True)

    # nbgrader runs `alembic` by name, which fails in an environment that was never activated.
    os.environ["PATH"] = os.pathsep.join(dict.fromkeys([*os.get_exec_path(), _SCRIPTS]))

    generate = GenerateAssignment.preprocessors.default()
    c.GenerateAssignment.preprocessors = [StampVersion, *generate, Seal]
    grade = Autograde.autograde_preprocessors.default()
    c.Autograde.autograde_preprocessors = [SeededExecute if p is Execute else p for p in grade]
    c.SeededExecute.seed_file = str(root / ".course-seed")
    c.OverwriteCells.add_missing_cells = True
    c.Execute.timeout = 120  # seconds a cell; the experiments read the whole corpus
    c.Execute.skip_cells_with_tag = ""  # a skipped test would earn full marks


def load_config(root: Path) -> Config:
    """Read the course's `nbgrader_config.py`, with whatever the instructor has added to it."""
    if not (root / "nbgrader_config.py").is_file():
        raise CourseError(
            f"{root} is not a course folder: it has no nbgrader_config.py. "
            "Change to one, or make one with `embedutils init DIR`."
        )
    return PyFileConfigLoader("nbgrader_config.py", path=str(root)).load_config()
