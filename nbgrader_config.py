"""Read by nbgrader's commands, Validate and Formgrader. Add your own settings at the end."""

from pathlib import Path

from embedutils.teaching.config import configure

c = get_config()  # noqa: F821
configure(c, root=Path(__file__).resolve().parent)
