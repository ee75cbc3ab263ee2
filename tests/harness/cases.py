"""The case files: R statements, their Python twins, and what R printed.

`===` starts a case and gives its title. `R>` starts an R statement and `R+` continues it; Python's
prompts do the same for its twin. The lines below the two are the output.

After the output, `!error` wants an `RError` and `!warning` an `RWarning`, in any wording;
`!refused` wants any TypeError, ValueError or LookupError. A statement with no `R>` line keeps the
expectation typed under it, which is how a deliberate difference from R is tested.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path

CASES = Path(__file__).resolve().parents[1] / "cases"
SIGNAL = re.compile(r"!(error|warning|refused)\b")


@dataclass
class Step:
    r: str = ""
    python: str = ""
    output: list[str] = field(default_factory=list)
    signals: list[str] = field(default_factory=list)

    def expects(self, *kinds):
        return any(SIGNAL.match(signal)[1] in kinds for signal in self.signals)

    def __str__(self):
        code = _prompted(self.r, "R> ", "R+ ") + _prompted(self.python, ">>> ", "... ")
        return "\n".join(code + self.output + self.signals).rstrip()


@dataclass
class Case:
    title: str
    steps: list[Step] = field(default_factory=list)

    def __str__(self):
        return "\n".join([f"=== {self.title}", *map(str, self.steps)])


def read_cases(path):
    cases = []
    for line in path.read_text(encoding="utf-8").split("\n"):
        if line.startswith("=== "):
            cases.append(Case(line[4:]))
        elif cases:
            _take_line(cases[-1].steps, line)
    return cases


def write_cases(path, cases, r_version):
    text = "\n\n".join([f"=== recorded with {r_version}", *(str(c) for c in cases if c.steps)])
    path.write_text(text + "\n", encoding="utf-8", newline="\n")


def _take_line(steps, line):
    if line.startswith("R> "):
        steps.append(Step(r=line[3:]))
    elif line.startswith(">>> "):
        if not steps or steps[-1].python:
            steps.append(Step())
        steps[-1].python = line[4:]
    elif not steps:
        return
    elif line.startswith("R+ "):
        steps[-1].r += "\n" + line[3:]
    elif line.startswith("... ") and not steps[-1].output:
        steps[-1].python += "\n" + line[4:]
    elif SIGNAL.match(line):
        steps[-1].signals.append(line)
    elif not steps[-1].signals:
        steps[-1].output.append(line)


def _prompted(code, first, later):
    return [(later if i else first) + line for i, line in enumerate(code.splitlines())]
