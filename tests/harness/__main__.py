"""Record cases from R, or compare rstyle with a live R on seeded random cases."""

import argparse
import contextlib
import importlib
import os
import sys
import tempfile

import numpy as np

from tests.harness.cases import CASES, Case, Step, read_cases, write_cases
from tests.harness.record import record
from tests.harness.replay import faults


def record_topics(arguments):
    paths = [CASES / f"{topic}.txt" for topic in arguments.topics] or sorted(CASES.glob("*.txt"))
    for path in paths:
        cases = read_cases(path)
        write_cases(path, cases, record(cases))


def compare_topic(arguments):
    seeds = range(arguments.seed, arguments.seed + arguments.n)
    cases = _generated_cases(arguments.topic, seeds)
    version = record(cases)
    if arguments.save:
        write_cases(CASES / f"{arguments.topic}_sample.txt", cases[: arguments.save], version)
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        failures = [(case, found) for case in cases if (found := faults(case))]
    for case, found in failures if arguments.verbose else failures[:5]:
        code = [f">>> {step.python}" for step in case.steps] if arguments.verbose > 1 else []
        print(f"=== {case.title}", *code, *(found if arguments.verbose else found[:1]), sep="\n")
    steps = sum(len(case.steps) for case in cases)
    wrong = sum(len(found) for _, found in failures)
    print(
        f"{arguments.topic}: {len(cases) - len(failures)} of {len(cases)} cases "
        f"({steps - wrong} of {steps} statements) agree with {version}"
    )
    return bool(failures)


def _generated_cases(topic, seeds):
    generate = importlib.import_module(f"tests.generators.{topic}").generate
    return [
        Case(f"seed {seed}", [Step(*pair) for pair in generate(np.random.default_rng(seed))])
        for seed in seeds
    ]


def _parser():
    parser = argparse.ArgumentParser(prog="python -m tests.harness", description=__doc__)
    commands = parser.add_subparsers(required=True)
    recorder = commands.add_parser("record", help="rewrite tests/cases/TOPIC.txt with R's output")
    recorder.add_argument("topics", nargs="*", help="all, by default")
    recorder.set_defaults(run=record_topics)
    comparer = commands.add_parser("compare", help="run tests/generators/TOPIC.py in both")
    comparer.add_argument("topic")
    comparer.add_argument("-n", type=int, default=200, help="the number of cases")
    comparer.add_argument("--seed", type=int, default=1, help="the first case's seed")
    comparer.add_argument(
        "-v", "--verbose", action="count", default=0, help="every difference; -vv: and the code"
    )
    comparer.add_argument(
        "--save", type=int, metavar="N", help="keep N cases as tests/cases/TOPIC_sample.txt"
    )
    comparer.set_defaults(run=compare_topic)
    return parser


if __name__ == "__main__":
    os.environ["MPLBACKEND"] = "Agg"
    parsed = _parser().parse_args()
    sys.exit(parsed.run(parsed))
