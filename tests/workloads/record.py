"""Records the series of ../data/series/index.tsv that are still missing.

usage: record.py BUILD_DIR [PATTERN [SECONDS]]

Builds the programs in BUILD_DIR, records the series whose names match PATTERN, and starts no
further one after SECONDS. A series is named LANGUAGE/WORKLOAD/METHOD, where METHOD starts with:

  warm     batches of 1 ms or more, the repetitions of a size in a row, after a JIT has warmed up
  mixed    the same, with all sizes in a shuffled order
  cold     single calls, by increasing size, with no warm-up
  process  a whole process for each sample, start-up and the making of the input included
  noisy    mixed, on a machine that is busy with other work

Each program takes WORKLOAD SHORTEST_BATCH_SECONDS SIZE... and prints one time for each size.
"""

import csv
import random
import re
import subprocess
import sys
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
SERIES = HERE.parent / "data" / "series"


def program(language, build):
    """The command that runs the workloads of `language`, which are built first if need be."""
    build = Path(build).resolve()
    build.mkdir(parents=True, exist_ok=True)
    product, compile_it = {
        "cpp": ("cpp", ["g++", "-O2", "-std=c++17", HERE / "workloads.cpp", "-o", build / "cpp"]),
        "rust": ("rust", ["rustc", "-O", "--edition=2024", HERE / "workloads.rs", "-o", build / "rust"]),
        "java": ("Workloads.class", ["javac", "-d", build, HERE / "Workloads.java"]),
    }.get(language, (None, None))
    if product and not (build / product).exists():
        subprocess.run(compile_it, check=True)
    return {
        "cpp": [build / "cpp"],
        "rust": [build / "rust"],
        "java": ["java", "-cp", build, "Workloads"],
        "python": [sys.executable, HERE / "workloads.py"],
        "node": ["node", HERE / "workloads.js"],
    }[language]


def sizes(text):
    """`A..B*F` multiplies by F, and `A..B+S` adds S."""
    n, last, how, step = re.fullmatch(r"(\d+)\.\.(\d+)([*+])(\d+)", text).groups()
    n = int(n)
    while n <= int(last):
        yield n
        n = n * int(step) if how == "*" else n + int(step)


def record(launch, workload, method, order):
    def run(shortest, *order):
        command = [*launch, workload, shortest, *map(str, order)]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.split()

    def whole(n):
        start = time.perf_counter()
        run("0", n)
        return time.perf_counter() - start

    if not method.startswith(("warm", "cold")):
        random.Random(1).shuffle(order)
    if method.startswith("process"):
        return [(n, whole(n)) for n in order]
    return zip(order, map(float, run("0" if method.startswith("cold") else "0.001", *order)))


def main(build, pattern="", seconds="inf"):
    end = time.monotonic() + float(seconds)
    for row in csv.DictReader((SERIES / "index.tsv").open(), delimiter="\t"):
        language, workload, method = row["series"].split("/")
        if language == "gbench" or not re.search(pattern, row["series"]):
            continue
        file, variant = SERIES / f"{language}.csv", f"{workload}/{method}"
        text = file.read_text() if file.exists() else "variant,n,seconds\n"
        if f"\n{variant}," in text or time.monotonic() > end:
            continue
        order = [n for n in sizes(row["sizes"]) for _ in range(int(row["repetitions"]))]
        samples = sorted(record(program(language, build), workload, method, order), key=lambda s: s[0])
        file.write_text(text + "".join(f"{variant},{n},{t:.4g}\n" for n, t in samples))
        print(row["series"], flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
