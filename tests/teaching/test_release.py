import shutil

import pytest
from nbgrader.api import Gradebook

from embedutils.teaching.answers import digest
from tests.support import ASSIGNMENTS, ROOT, cells_of, cli, editing, notebook_of

SOLUTION, EXERCISE = notebook_of("solutions", "03-ppmi"), notebook_of("exercises", "03-ppmi")


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.ipynb")}


def test_the_committed_notebooks_are_fresh(monkeypatch):
    monkeypatch.chdir(ROOT)
    result = cli("release", "--check")
    assert result.exit_code == 0, result.output


def test_release_is_byte_stable_and_registers_the_assignment(course):
    before = snapshot(course)
    shutil.rmtree(EXERCISE.parent)
    with editing(SOLUTION) as cells:
        cells["ppmi"].source = ""
    assert cli("release", "03-ppmi").exit_code == 0
    assert snapshot(course) == before
    with Gradebook("sqlite:///gradebook.db") as gradebook:
        assert gradebook.find_assignment("03-ppmi").max_score == 20


def test_a_stale_answer_is_noticed_and_refreshed(course):
    fresh = cells_of(SOLUTION)["ppmi"].source
    with editing(SOLUTION) as cells:
        cells["ppmi"].source = fresh.replace("maximum", "fmax")
        cells["ppmi"].metadata.embedutils.digest = digest([cells["ppmi"]])
        cells["title"].source += "\n\nDue on Friday."
    before = snapshot(course)
    result = cli("release", "03-ppmi", "--check")
    assert result.exit_code == 1 and str(SOLUTION) in result.output
    assert snapshot(course) == before and not (course / "gradebook.db").exists()

    assert cli("release", "03-ppmi").exit_code == 0
    assert cells_of(SOLUTION)["ppmi"].source == fresh
    assert cells_of(EXERCISE)["title"].source.endswith("Due on Friday.")


@pytest.mark.parametrize("path", [SOLUTION, EXERCISE])
def test_work_done_by_hand_is_never_replaced(course, path):
    with editing(path) as cells:
        cells["ppmi"].source += "\n# my own idea"
    before = snapshot(course)
    result = cli("release")
    assert (
        result.exit_code == 1 and "edited by hand" in result.output and str(path) in result.output
    )
    assert snapshot(course) == before


def test_graded_cells_cannot_go_once_there_are_submissions(course):
    cli("release", "03-ppmi")
    with Gradebook("sqlite:///gradebook.db") as gradebook:
        gradebook.add_student("student")
        gradebook.add_submission("03-ppmi", "student")
    with editing(SOLUTION) as cells:
        del cells["test-ppmi"]
    before = snapshot(course)
    result = cli("release", "03-ppmi")
    assert result.exit_code == 1 and "submissions" in result.output
    assert "Traceback" not in result.output and snapshot(course) == before


def test_mistaken_commands_name_the_cause(course, monkeypatch):
    assert "No notebook matches solutions/03/" in cli("release", "03").output
    SOLUTION.write_text("<html>")
    assert "03-ppmi.ipynb is not a readable notebook" in cli("release").output
    monkeypatch.chdir(course.parent)
    assert "not a course folder" in cli("release").output


@pytest.mark.parametrize("assignment", ASSIGNMENTS)
def test_the_exercise_holds_no_answer_or_hidden_test(assignment):
    released = cells_of(notebook_of(ROOT / "exercises", assignment))
    text = "\n".join(cell.source for cell in released.values())
    assert not any(word in text for word in ["hidden=True", "HIDDEN", "SOLUTION", "Rubric"])
    for name, cell in cells_of(notebook_of(ROOT / "solutions", assignment)).items():
        if not cell.metadata.get("nbgrader", {}).get("solution"):
            continue
        if cell.cell_type == "markdown":
            assert released[name].source == "YOUR ANSWER HERE" and "Rubric" in cell.source
        else:
            stub = released[name].source.rpartition('"""')[2].split()
            assert " ".join(stub) == "# YOUR CODE HERE raise NotImplementedError()"


@pytest.mark.parametrize("assignment", ASSIGNMENTS)
def test_the_solution_states_its_points_and_stores_no_output(assignment):
    cells = cells_of(notebook_of(ROOT / "solutions", assignment))
    points = sum(cell.metadata.get("nbgrader", {}).get("points", 0) for cell in cells.values())
    assert f"**{points} points**" in cells["title"].source
    assert not any(cell.get("outputs") for cell in cells.values())
