"""Counts the instructions of the series of ../data/counts/index.tsv that are still missing.

usage: count.py BUILD_DIR [PATTERN]

Each count is of a whole process, by `recurve time --instructions`: its start-up, the making of its
input and one call. `recurve` must be on the PATH.
"""

import csv
import json
import re
import shlex
import subprocess
import sys

from record import HERE, program, sizes

COUNTS = HERE.parent / "data" / "counts"


def instructions(command, ns, build):
    options = ["--sizes", ",".join(map(str, ns)), "--budget", "5s", "--timeout", "1min", "--out", f"{build}/results", "--json"]
    line = ["recurve", "time", "--instructions", *options, shlex.join(map(str, command)) + " {n}"]
    results = json.loads(subprocess.run(line, check=True, capture_output=True).stdout)
    points = results["experiments"][0]["series"][0]["instructions"]["points"]
    return [(point["n"], point["instructions"]) for point in points]


def main(build, pattern=""):
    for row in csv.DictReader((COUNTS / "index.tsv").open(), delimiter="\t"):
        language, workload, method = row["series"].split("/")
        file, variant = COUNTS / f"{language}.csv", f"{workload}/{method}"
        text = file.read_text() if file.exists() else "variant,n,instructions\n"
        if f"\n{variant}," not in text and re.search(pattern, row["series"]):
            counts = instructions([*program(language, build), workload, "0"], sizes(row["sizes"]), build)
            file.write_text(text + "".join(f"{variant},{n},{count}\n" for n, count in counts))
            print(row["series"], flush=True)


main(*sys.argv[1:])
