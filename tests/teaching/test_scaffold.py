from pathlib import Path

from embedutils.teaching.package import WHEEL
from tests.support import ASSIGNMENTS, cells_of, cli, editing, notebook_of


def test_a_kit_holds_the_exercises_and_the_wheel_alone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cli("init", "kit", "--student").exit_code == 0
    expected = {notebook_of("kit/exercises", name) for name in ASSIGNMENTS}
    expected |= {Path("kit", WHEEL), Path("kit/README.md")}
    assert {path for path in Path("kit").rglob("*") if path.is_file()} == expected
    assert f"pip install ./{WHEEL}" in Path("kit/README.md").read_text()


def test_a_kit_made_in_a_course_has_the_instructors_changes(course):
    with editing(notebook_of("solutions", "03-ppmi")) as cells:
        cells["title"].source = "Due on Friday"
    cli("release", "03-ppmi")
    cli("init", "../kit", "--student")
    assert cells_of(notebook_of("../kit/exercises", "03-ppmi"))["title"].source == "Due on Friday"


def test_init_overwrites_nothing_and_restores_what_is_missing(course):
    Path("_toc.yml").write_text("mine")
    Path("_config.yml").unlink()
    assert "Kept your _toc.yml" in cli("init", ".").output
    assert Path("_toc.yml").read_text() == "mine" and Path("_config.yml").exists()
    assert "is a file, not a folder" in cli("init", "_toc.yml").output
