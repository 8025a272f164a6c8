"""Counts the instructions of the series of ../data/counts/index.tsv that are still missing.

usage: count.py BUILD_DIR

Each count is of a whole process under valgrind: its start-up, the making of its input and one call.
"""

import csv
import os
import re
import subprocess
import sys

from record import HERE, program, sizes

COUNTS = HERE.parent / "data" / "counts"
VALGRIND = ["valgrind", "--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=/dev/null"]


def instructions(command):
    report = subprocess.run([*VALGRIND, *command], check=True, capture_output=True, text=True).stderr
    return int(re.search(r"I\s+refs:\s+([\d,]+)", report)[1].replace(",", ""))


def main(build):
    # Python's salted hashes move the count of its start-up by half a million.
    os.environ["PYTHONHASHSEED"] = "0"
    for row in csv.DictReader((COUNTS / "index.tsv").open(), delimiter="\t"):
        language, workload, method = row["series"].split("/")
        file, variant = COUNTS / f"{language}.csv", f"{workload}/{method}"
        text = file.read_text() if file.exists() else "variant,n,instructions\n"
        if f"\n{variant}," not in text:
            command = [*program(language, build), workload, "0"]
            counts = [(n, instructions([*command, str(n)])) for n in sizes(row["sizes"])]
            file.write_text(text + "".join(f"{variant},{n},{count}\n" for n, count in counts))
            print(row["series"], flush=True)


main(*sys.argv[1:])
