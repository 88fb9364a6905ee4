"""Time embedutils beside its peers, on the same tokens and settings. Run it on an idle machine."""

import json
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

HERE = Path(__file__).resolve().parent
METHODS = ["skipgram", "cbow", "fasttext", "glove", "ppmi-svd"]


@click.command()
@click.argument("corpus", type=click.Path(exists=True, path_type=Path))
@click.option("--method", "methods", multiple=True, type=click.Choice(METHODS), default=METHODS)
@click.option("--glove", type=click.Path(exists=True, resolve_path=True), help="Stanford's build.")
@click.option("--tokens", type=int, help="Use only about this many tokens of the corpus.")
@click.option("--dim", default=100)
@click.option("--window", type=int, help="[default: 5; glove: 10]")
@click.option("--negatives", default=5)
@click.option("--epochs", default=5)
@click.option("--workers", default=2)
def main(corpus: Path, methods: list[str], tokens: int | None, **settings: Any) -> None:
    """Print the time, peak memory and quality of each method on CORPUS, as a Markdown table."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        click.echo(f"{apart(write_tokens, corpus, tokens, folder / 'tokens.txt')}, {settings}\n")
        click.echo("| Task | Program | Seconds | Times ours | Peak GB | WordSim-353 | Analogies |")
        click.echo("|---|---|--:|--:|--:|--:|--:|")
        for method in methods:
            defaults = {
                "window": settings["window"] or (10 if method == "glove" else 5),
                "learning_rate": 0.025 if method == "skipgram" else 0.05,
                "subsample": 1e-4,
                "x_max": 10,
            }
            compare(method, settings | defaults, folder)


def compare(method: str, settings: dict[str, Any], folder: Path) -> None:
    peers = {
        "fasttext": ["gensim", "fasttext"] if find_spec("fasttext") else ["gensim"],
        "glove": ["stanford"] if settings["glove"] else [],
        "ppmi-svd": ["scikit_learn"],
    }.get(method, ["gensim"])
    results = {}
    for name in ["embedutils", *peers]:
        results[name] = contend(name, method, settings, folder)
        seconds, _, *others = results[name]
        report(method, name, seconds, results["embedutils"][0], *others)
    if method == "skipgram":
        ours, _, *others = contend("command", method, settings, folder)
        report("whole command", "embedutils", ours, ours, *others)
        report("whole command", "gensim", results["gensim"][1], ours, *results["gensim"][2:])
        for task, (ours, theirs) in apart(time_queries, folder / "vectors.vec").items():
            report(task, "embedutils", ours, ours)
            report(task, "gensim", theirs, ours)


def contend(name: str, method: str, settings: dict[str, Any], folder: Path) -> list[float]:
    """Return the seconds to train, the seconds in all, the peak memory and the two scores."""
    start = time.perf_counter()
    command = [sys.executable, str(HERE / "contenders.py"), name, method, json.dumps(settings)]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if run.returncode:
        raise click.ClickException(f"{name} failed at {method}:\n{run.stderr[-2000:]}")
    in_all = time.perf_counter() - start
    seconds, peak = json.loads(run.stdout.splitlines()[-1])
    return [seconds, in_all, peak, *apart(quality, folder / "vectors.vec")]


def report(task: str, name: str, seconds: float, ours: float, *others: float) -> None:
    rest = f"{others[0] / 1e9:.2f} | {others[1]:.3f} | {others[2]:.1%}" if others else "| |"
    click.echo(f"| {task} | {name} | {seconds:.2f} | {seconds / ours:.1f} | {rest} |")


def apart(function: Any, *arguments: Any) -> Any:
    """Call a function in another process: a contender would inherit this one's peak memory."""
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(function, *arguments).result()


def write_tokens(source: Path, limit: int | None, path: Path) -> str:
    """Write a sentence on each line, without the words seen fewer than five times."""
    from embedutils import Corpus

    corpus = Corpus.from_files(source, min_count=1 if limit else 5)
    if limit:
        first = zip(corpus, corpus.starts[corpus.starts < limit], strict=False)
        corpus = Corpus.from_sentences([corpus.words[i] for i in ids] for ids, _ in first)
    with path.open("w", encoding="utf-8") as file:
        words = corpus.words
        for sentence in corpus:
            for start in range(0, len(sentence), 10_000):  # the longest line that gensim reads
                print(*[words[i] for i in sentence[start : start + 10_000]], file=file)
    return repr(corpus)


def quality(path: Path) -> tuple[float, float]:
    from embedutils import Vectors, evaluation

    vectors = Vectors.load(path)
    return evaluation.similarity_score(vectors).value, evaluation.analogy_scores(vectors)[
        "all"
    ].value


def time_queries(path: Path) -> dict[str, tuple[float, float]]:
    from contenders import timed
    from gensim.models import KeyedVectors

    from embedutils import Vectors, datasets, evaluation

    loaded: list[Any] = []
    loading = (
        timed(lambda: loaded.append(Vectors.load(path))),
        timed(lambda: loaded.append(KeyedVectors.load_word2vec_format(path))),
    )
    questions = str(datasets.locate("google-analogies"))
    asking = (
        timed(lambda: evaluation.analogy_scores(loaded[0])),
        timed(lambda: loaded[1].evaluate_word_analogies(questions, restrict_vocab=30_000)),
    )
    return {"load text vectors": loading, "Google analogies": asking}


if __name__ == "__main__":
    main()
