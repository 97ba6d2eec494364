"""Fuzz every reader of a stranger's bytes: `pip install atheris`, `python -m benchmarks.fuzz`.

A crash is any exception but our own clear errors, also one that the guard turned into a refusal.
A hang is an input that takes over 5 s of CPU. The first input of each kind is kept in `finds/`,
and belongs in tests/test_fuzz_finds.py once it is mended. Exits 1 if anything was found.
"""

import argparse
import multiprocessing
import os
import random
import re
import signal
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path

import atheris

HANG_SECONDS = 5
NATIVE_HANG_SECONDS = 120
"""On the wall clock. Python's timer can't interrupt a parser that is written in C."""
MAX_INPUT_BYTES = 4096
DICTIONARY_WORDS = 400
_ODD_VALUES = (
    *("null", "true", "[]", "{}", '""', "[null]", "[[]]", "[{}]", '{"a": []}', "0", "-1", "1e999"),
    *("9" * 20, '"\\u0000"', '"\\ud800"', '"//["', "²", "İ"),
)
_VALUE = re.compile(rb'"[^"]*"(?!:)|\{[^{}]*\}|\[[^][]*\]|(?<=: )[^"{[\n,}]+|\b\d+\b')


class Hang(BaseException):
    """No handler in the guard catches this."""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("readers", nargs="*", help="all of them, unless some are named")
    parser.add_argument("--inputs", type=int, default=1_000_000, help="in all")
    parser.add_argument("--folder", type=Path, help="keeps the corpora from one run to the next")
    options = parser.parse_args()
    folder = options.folder or Path(tempfile.mkdtemp(prefix="taintguard-fuzz-"))
    os.environ["HOME"] = os.environ["TAINTGUARD_HOME"] = str(folder / "home")
    with atheris.instrument_imports(include=["taintguard"]):
        from benchmarks.fuzz_readers import READERS, check
        from benchmarks.fuzz_seeds import seeds

        examples = seeds()
        readers = options.readers or list(READERS)
        for reader in readers:
            _prepare(folder / reader, examples[reader])
        share = -(-options.inputs // len(readers))
        print("| Reader | Inputs | Crashes and hangs |\n|---|---:|---:|", flush=True)
        failures = sum(_run(check, reader, folder / reader, share) for reader in readers)
    print(f"\nThe corpora, logs and finds are in {folder}.")
    return int(failures > 0)


def _prepare(folder, examples):
    for name in ("corpus", "finds"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    for number, example in enumerate(examples):
        (folder / f"corpus/seed-{number}").write_text(example)
    counts = Counter(re.findall(r"[\w.-]{2,30}|[^\w\s]{2,4}", "\n".join(examples)))
    words = [*_ODD_VALUES, *(word for word, _ in counts.most_common(DICTIONARY_WORDS))]
    escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in words)
    (folder / "dictionary").write_text("".join(f'"{word}"\n' for word in escaped))


def _run(check, reader, folder, inputs):
    """libFuzzer ends its process, so each reader gets one of its own."""
    context = multiprocessing.get_context("fork")
    tally = context.RawArray("q", 2)
    process = context.Process(target=_fuzz, args=(check, reader, folder, inputs, tally))
    process.start()
    process.join()
    tried, failed = tally
    failed += process.exitcode != 0
    print(f"| {reader} | {tried:,} | {failed:,} |", flush=True)
    return failed


def _fuzz(check, reader, folder, inputs, tally):
    def try_one(data):
        tally[0] += 1
        signal.setitimer(signal.ITIMER_PROF, HANG_SECONDS)
        try:
            check(reader, data)
        except (Exception, Hang) as error:
            tally[1] += 1
            _keep(folder / "finds", data, error)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)

    signal.signal(signal.SIGPROF, _hang)
    os.dup2(os.open(folder / "log", os.O_WRONLY | os.O_CREAT | os.O_TRUNC), sys.stderr.fileno())
    flags = {
        "runs": inputs,
        "max_len": MAX_INPUT_BYTES,
        "entropic_scale_per_exec_time": 1,
        "timeout": NATIVE_HANG_SECONDS,
        "dict": folder / "dictionary",
        "artifact_prefix": f"{folder}/finds/",
    }
    arguments = [f"-{name}={value}" for name, value in flags.items()]
    atheris.Setup(
        [sys.argv[0], str(folder / "corpus"), *arguments], try_one, custom_mutator=_mutate
    )
    atheris.Fuzz()


def _mutate(data, max_size, seed):
    """Changing bytes seldom gives a value of another type, or a long run of one construct."""
    chance = random.Random(seed)
    roll = chance.random()
    if roll < 0.25 and (values := list(_VALUE.finditer(data))):
        start, end = chance.choice(values).span()
        return (data[:start] + chance.choice(_ODD_VALUES).encode() + data[end:])[:max_size]
    if roll > 0.997 and data:
        start = chance.randrange(len(data))
        run = data[start : start + chance.randint(1, 12)] * chance.choice((8, 40, 300))
        return (data[:start] + run + data[start:])[:max_size]
    return atheris.Mutate(data, max_size)


def _hang(number, frame):
    raise Hang


def _keep(folder, data, error):
    """The shortest input for each kind of error at each line."""
    frames = traceback.extract_tb(error.__traceback__)
    last = next((f for f in reversed(frames) if "/taintguard/" in f.filename), frames[-1])
    find = folder / f"{type(error).__name__}-{Path(last.filename).stem}-{last.lineno}"
    if not find.exists() or len(data) < find.stat().st_size:
        find.write_bytes(data)
        report = "".join(traceback.format_exception(error))
        find.with_suffix(".txt").write_text(report, errors="backslashreplace")


if __name__ == "__main__":
    sys.exit(main())
