"""The package, installed away from the checkout, gives a course that grades."""

import csv
import shutil
from zipfile import ZipFile

import pytest

from embedutils.teaching.package import WHEEL
from tests.support import ROOT, complete, notebook_of, run

pytestmark = pytest.mark.slow


def contents(wheel):
    with ZipFile(wheel) as archive:
        return {name: archive.read(name) for name in archive.namelist() if "RECORD" not in name}


def test_the_wheel_that_init_packs_is_the_built_wheel(wheel, course):
    assert contents(course / WHEEL) == contents(wheel)


@pytest.mark.parametrize("origin", ["built wheel", "git URL"])
def test_an_installed_package_gives_a_course_that_grades(origin, wheel, install, tmp_path):
    programs = install(wheel if origin == "built wheel" else f"git+{ROOT.as_uri()}")
    run(programs / "embedutils", "init", "course", cwd=tmp_path)
    course = tmp_path / "course"
    assert "Wrote" not in run(programs / "embedutils", "release", "03-ppmi", cwd=course)

    shutil.copytree(course / "exercises/03-ppmi", course / "submitted/student/03-ppmi")
    submission = notebook_of(course / "submitted/student", "03-ppmi")
    complete(submission, notebook_of(course / "solutions", "03-ppmi"))
    for command in [["autograde", "03-ppmi"], ["export"]]:
        run(programs / "python", "-m", "nbgrader", *command, cwd=course)
    (row,) = csv.DictReader((course / "grades.csv").read_text().splitlines())
    assert float(row["score"]) == 16

    # The wheel that the course carries installs too, and gives a student's kit.
    run(install(course / WHEEL) / "embedutils", "init", "kit", "--student", cwd=tmp_path)
    assert notebook_of(tmp_path / "kit/exercises", "03-ppmi").exists()
