"""Dask Bag's process in the race: dask_bag.py SHAPE FILE SECONDS repeats the job for that long."""
import csv
import json
import multiprocessing
import os
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Iterable, Iterator

import dask.bag

LEAST_WARM_RUNS = 4


def values(shape: str, header: list[str], lines: Iterable[str]) -> Iterator[str]:
    if shape == "people":
        return (p["occupation"] for p in map(json.loads, lines) if p["age"] > 30)
    if shape == "events":
        return (e["repo"]["name"] for e in map(json.loads, lines) if e["type"] == "push")
    if shape == "access":
        return (f[6] for f in (line.split(" ", 9) for line in lines) if f[8] == "500")
    carrier, city, delay = map(header.index, ("Carrier", "OriginCityName", "ArrDelay"))
    return (r[carrier] for r in csv.reader(lines) if r[city] == "Boston, MA" and r[delay] and float(r[delay]) > 0)


def summary(top: list[tuple[str, int]]) -> str:
    """Spelled as Contender.summary spells it."""
    return "[" + ", ".join(sorted(f"{n} {value if n > top[-1][1] else '?'}" for value, n in top)) + "]"


def peak_kib(pid: int | None) -> int:
    with open(f"/proc/{pid}/status", encoding="utf-8") as status:
        return next(int(line.split()[1]) for line in status if line.startswith("VmHWM:"))


def main(shape: str, file: str, seconds: float) -> None:
    with open(file, encoding="utf-8") as lines:
        header = next(csv.reader(lines))
    workers = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with ProcessPoolExecutor(workers) as pool:
        runs, spent = 0, 0.0
        while runs == 0 or spent < seconds or (seconds > 0 and runs < LEAST_WARM_RUNS):
            start = time.perf_counter()
            bag = dask.bag.read_text(file, blocksize="32MiB").map_partitions(partial(values, shape, header))
            top = bag.frequencies().topk(10, key=1).compute(scheduler="processes", pool=pool, chunksize=1)
            took = time.perf_counter() - start
            print(f"seconds={took}\nanswer={summary(top)}")
            runs, spent = runs + 1, spent + took
        if sys.platform == "linux":
            processes = [multiprocessing.current_process(), *multiprocessing.active_children()]
            print(f"peakKiB={sum(peak_kib(process.pid) for process in processes)}")


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], float(sys.argv[3]))
