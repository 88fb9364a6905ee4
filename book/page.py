"""What every chapter's hidden cells use."""

from IPython.display import display
from matplotlib_inline.backend_inline import set_matplotlib_formats

from embedutils import plots


def start() -> None:
    """Draw sharp figures in the course's style."""
    set_matplotlib_formats("svg")
    plots.use_style()


def quote(**values: object) -> None:
    """Offer results to the prose, which cites one as {glue:text}`name` or {glue:text}`name:.2f`."""
    for name, value in values.items():
        # The output that myst_nb.glue makes, without importing all of Sphinx into the kernel.
        prefix = "application/papermill.record/"
        scrapbook = {"name": name, "mime_prefix": prefix}
        display({f"{prefix}text/plain": str(value)}, raw=True, metadata={"scrapbook": scrapbook})
