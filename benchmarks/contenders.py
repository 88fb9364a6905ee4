"""One contender at one task, run by `training.py` in a process of its own.

Each reads `tokens.txt` in the working folder, writes its vectors there, and returns the seconds
that its training took. Each imports only what it needs, so that its peak memory is its own.
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

Settings = dict[str, Any]
TOKENS, OUTPUT = "tokens.txt", "vectors.vec"


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def embedutils(method: str, settings: Settings) -> float:
    from embedutils import Corpus, training

    trainer = training.METHODS[method]()
    trainer.set_params(**{name: settings[name] for name in trainer.get_params().keys() & settings})
    corpus = Corpus.from_files(TOKENS, min_count=1)
    # Compiling happens once on a machine, so it is no part of the time to train.
    type(trainer)(dim=2).fit([["a", "b", "c", "d"], ["b", "a"]] * 500)
    if method == "ppmi-svd":  # scikit-learn only factorises, so only that is timed
        matrix, parts = _ppmi(corpus, settings), list[Any]()
        options = {"k": trainer.dim, "workers": trainer.workers}
        seconds = timed(lambda: parts.extend(training.truncated_svd(matrix, **options)))
        _save_factors(corpus, *parts[:2])
    else:
        seconds = timed(lambda: trainer.fit(corpus))
        trainer.vectors_.save(OUTPUT)
    return seconds


def command(method: str, settings: Settings) -> float:
    names = ["dim", "window", "epochs", "negatives", "subsample", "workers"]
    options = [f"--{name}={settings[name]}" for name in names]
    program = Path(sys.executable).with_name("embedutils")
    return _run(program, "train", TOKENS, "-o", OUTPUT, f"--method={method}", *options)


def gensim(method: str, settings: Settings) -> float:
    from gensim.models import FastText, Word2Vec

    model = (FastText if method == "fasttext" else Word2Vec)(
        sg=method != "cbow",
        vector_size=settings["dim"],
        window=settings["window"],
        negative=settings["negatives"],
        sample=settings["subsample"],
        alpha=settings["learning_rate"],
        workers=settings["workers"],
        min_count=1,
    )
    model.build_vocab(corpus_file=TOKENS)
    sizes = {"total_words": model.corpus_total_words, "epochs": settings["epochs"]}
    seconds = timed(lambda: model.train(corpus_file=TOKENS, **sizes))
    model.wv.save_word2vec_format(OUTPUT)
    return seconds


def fasttext(method: str, settings: Settings) -> float:
    import fasttext

    from embedutils import Vectors

    start = time.perf_counter()  # its one call also counts the vocabulary
    model = fasttext.train_unsupervised(
        TOKENS,
        dim=settings["dim"],
        ws=settings["window"],
        neg=settings["negatives"],
        t=settings["subsample"],
        lr=settings["learning_rate"],
        epoch=settings["epochs"],
        thread=settings["workers"],
        minCount=1,
        verbose=0,
    )
    seconds = time.perf_counter() - start
    Vectors(model.words, [model[word] for word in model.words]).save(OUTPUT)
    return seconds


def stanford(method: str, settings: Settings) -> float:
    programs, vocabulary = Path(settings["glove"]), ["-vocab-file", "vocab.txt"]
    _run(programs / "vocab_count", "-min-count", 1, read=TOKENS, write="vocab.txt")
    counting = ["-memory", 4, "-window-size", settings["window"], *vocabulary]
    seconds = _run(programs / "cooccur", *counting, read=TOKENS, write="counts.bin")
    seconds += _run(programs / "shuffle", "-memory", 4, read="counts.bin", write="shuffled.bin")
    options = {
        "-input-file": "shuffled.bin",
        "-save-file": "glove",
        "-vector-size": settings["dim"],
        "-iter": settings["epochs"],
        "-x-max": settings["x_max"],
        "-eta": settings["learning_rate"],
        "-threads": settings["workers"],
    }
    seconds += _run(programs / "glove", *vocabulary, *[part for o in options.items() for part in o])
    Path("glove.txt").replace(OUTPUT)
    return seconds


def scikit_learn(method: str, settings: Settings) -> float:
    from sklearn.utils.extmath import randomized_svd

    from embedutils import Corpus

    corpus = Corpus.from_files(TOKENS, min_count=1)
    matrix, parts = _ppmi(corpus, settings), list[Any]()
    seconds = timed(lambda: parts.extend(randomized_svd(matrix, settings["dim"], random_state=0)))
    _save_factors(corpus, *parts[:2])
    return seconds


def _ppmi(corpus: Any, settings: Settings) -> Any:
    from embedutils.training import count_cooccurrences, sparse_ppmi

    return sparse_ppmi(count_cooccurrences(corpus, settings["window"]), alpha=0.75)


def _save_factors(corpus: Any, P: Any, sigma: Any) -> None:
    from embedutils import Vectors

    Vectors(corpus.words, P * sigma**0.5).save(OUTPUT)


def _run(*program: object, read: str = TOKENS, write: str = "log.txt") -> float:
    with Path(read).open("rb") as source, Path(write).open("wb") as sink:
        arguments = list(map(str, program))
        return timed(lambda: subprocess.run(arguments, stdin=source, stdout=sink, check=True))


if __name__ == "__main__":
    import resource

    name, task, chosen = sys.argv[1:]
    result = globals()[name](task, json.loads(chosen))
    peaks = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    unit = 1 if sys.platform == "darwin" else 1024
    print(json.dumps([result, max(peak.ru_maxrss for peak in peaks) * unit]))
