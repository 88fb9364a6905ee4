"""Writing a new course folder, or a student's kit."""

from pathlib import Path

from embedutils.teaching import CourseError
from embedutils.teaching.package import COURSE, WHEEL, course_files, write_wheel

_TEMPLATES = Path(__file__).parent / "templates"


def init(folder: Path, student: bool = False) -> list[Path]:
    """Write the files that `folder` lacks, and return those that it had, which stay untouched."""
    if folder.exists() and not folder.is_dir():
        raise CourseError(f"{folder} is a file, not a folder.")
    contents = _student_kit() if student else _whole_course()
    kept = [name for name in [*contents, Path(WHEEL)] if (folder / name).exists()]
    for name, content in contents.items():
        if name not in kept:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (folder / name).open("xb") as file:
                file.write(content)
    if Path(WHEEL) not in kept:
        write_wheel(folder / WHEEL)
    return kept


def _whole_course() -> dict[Path, bytes]:
    contents = {name: (COURSE / name).read_bytes() for name in course_files()}
    return contents | _templates("course")


def _student_kit() -> dict[Path, bytes]:
    # Inside a course, the kit takes that course's own exercises, with the instructor's changes.
    course = Path.cwd() if Path("nbgrader_config.py").is_file() else COURSE
    paths = sorted(course.glob("exercises/*/[!.]*"))
    contents = {path.relative_to(course): path.read_bytes() for path in paths if path.is_file()}
    return contents | _templates("student")


def _templates(kind: str) -> dict[Path, bytes]:
    return {
        Path(path.name): path.read_text(encoding="utf-8").replace("@WHEEL@", WHEEL).encode()
        for path in (_TEMPLATES / kind).iterdir()
    }
