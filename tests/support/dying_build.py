"""A real build that sends itself SIGKILL at the first point where an earlier one didn't.

The points are the end of each stage, before the cache has its output, and each step of publishing.
Arguments: the project, and a file that lists the points so far.
"""

import os
import signal
import sys
from dataclasses import replace
from pathlib import Path

from nlg_core import build
from nlg_core.store import cache, publish, store

project, points = map(Path, sys.argv[1:])


def die_once(point):
    if point not in points.read_text().splitlines():
        points.write_text(f"{points.read_text()}{point}\n")
        os.kill(os.getpid(), signal.SIGKILL)


def die_after(function, point):
    def call(*arguments):
        result = function(*arguments)
        die_once(point)
        return result

    return call


def run(job, original=cache.Job.run):
    original(replace(job, stage=die_after(job.stage, job.stage.__name__)))


cache.Job.run = run
publish.gather = die_after(publish.gather, "publish: tables loaded")
publish.assemble = die_after(publish.assemble, "publish: manifest written")
store.Store.link = die_after(store.Store.link, "publish: current swapped")
Path.symlink_to = die_after(Path.symlink_to, "publish: link drafted")
build(project)
