"""`python -m benchmarks [TOPIC ...]` prints the tables of docs/performance.md."""

import importlib
import sys

from benchmarks.report import table

TOPICS = (
    "descent",
    "optimizers",
    "verdicts",
    "reading",
    "commands",
    "playback",
    "changes",
    "startup",
    "actions",
    "classroom",
)

for topic in sys.argv[1:] or TOPICS:
    module = importlib.import_module(f"benchmarks.{topic}")
    print(f"\n### {topic.capitalize()}\n\n{module.__doc__.strip()}\n", flush=True)
    for line in table(module.measure()):
        print(line, flush=True)
