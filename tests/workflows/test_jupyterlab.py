"""A student and an instructor at work in JupyterLab."""

import json
import os
import shutil
import subprocess
import time

import pytest
from playwright.sync_api import expect

from tests.support import ACTIVATED, cli, complete, editing, notebook_of, run

pytestmark = pytest.mark.slow
expect.set_options(timeout=60_000)


@pytest.fixture
def visit(course, browser, tmp_path):
    """Start JupyterLab in the course, and give a function that opens one of its pages."""
    private = ["JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "JUPYTERLAB_WORKSPACES_DIR"]
    env = os.environ | ACTIVATED | dict.fromkeys(private, str(tmp_path))
    del env["MPLBACKEND"]
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--LabApp.news_url=",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    server = subprocess.Popen(["jupyter-lab", *options], env=env)
    try:
        while not list(tmp_path.glob("jpserver-*-open.html")):
            assert server.poll() is None
            time.sleep(0.2)
        info = json.loads(next(tmp_path.glob("jpserver-*.json")).read_text())
        # A tall window, because JupyterLab draws only the cells that are in view.
        with browser.new_context(viewport={"width": 1300, "height": 9000}) as context:
            context.request.get(f"{info['url']}lab?token={info['token']}")  # logs in

            def visit(path):
                page = context.new_page()
                page.goto(info["url"] + path)
                return page

            yield visit
    finally:
        server.terminate()
        server.wait()


def test_a_student_is_told_of_the_wrong_logarithm_and_mends_it(course, visit):
    shutil.copytree(course / "exercises/03-ppmi", course / "work/03-ppmi")
    notebook = notebook_of("work", "03-ppmi")
    complete(notebook, notebook_of("solutions", "03-ppmi"), experiments=True)
    with editing(notebook) as cells:
        right = cells["pmi"].source
        cells["pmi"].source = right.replace("np.log2(", "np.log(")

    def run_all():
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.locator(".lm-Menu [data-command='runmenu:run-all']").click()

    page = visit(f"lab/tree/{notebook}")
    expect(page.get_by_text("| Idle")).to_be_visible()
    run_all()
    outputs = page.locator(".jp-OutputArea-output")
    told = outputs.filter(has_text="you took the natural logarithm")
    expect(told).to_have_count(1)
    expect(told).not_to_contain_text("Traceback")

    page.locator(".cm-content", has_text="def pmi(").fill(right)
    run_all()
    expect(outputs.filter(has_text="is right on all")).to_have_count(4)
    expect(outputs.filter(has_text="PPMI:")).to_contain_text("guitar")
    expect(outputs.locator("img")).to_be_visible()

    page.get_by_text("Validate", exact=True).click()
    expect(page.get_by_text("Success! Your notebook passes all the tests.")).to_be_visible()


def test_an_instructor_marks_a_written_answer_in_formgrader(course, visit):
    cli("release", "03-ppmi")
    shutil.copytree(course / "exercises/03-ppmi", course / "submitted/student/03-ppmi")
    complete(notebook_of("submitted/student", "03-ppmi"), notebook_of("solutions", "03-ppmi"))
    run("nbgrader", "autograde", "03-ppmi")

    page = visit("formgrader/gradebook/03-ppmi/03-ppmi")
    page.get_by_text("Submission #1").click()
    expect(page.locator("#test-pmi")).to_have_attribute("placeholder", "5")
    with page.expect_response(lambda response: response.request.method == "PUT"):
        page.locator("input#written-answer").fill("3")
        page.keyboard.press("Tab")
    run("nbgrader", "export")
    assert (course / "grades.csv").read_text().splitlines()[1].endswith(",19.0,20.0")
