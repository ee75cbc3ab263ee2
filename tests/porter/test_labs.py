"""The code of both labs ports whole and runs, drawing included."""

import re
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

from rstyle.porter.checking.running import run_in_python
from rstyle.porter.script import translate
from rstyle.syntax.lexer import RSyntaxError
from rstyle.syntax.parser import parse_script

SHARED = Path(__file__).resolve().parents[3] / "shared"
STARTS_CODE = re.compile(r"[\w.$\[\]()]+ *(<-|= )|[a-z][\w.]*\(|for \(")


def code_of(lab):
    """The R among a lab's prose and printed output, with its data read from the local copies."""
    statements, pending = [], ""
    for line in lab.splitlines():
        if not pending and not STARTS_CODE.match(line):
            continue
        pending += line + "\n"
        try:
            parse_script(pending)
            statements.append(pending)
        except RSyntaxError as error:
            if error.problem.endswith("end of input"):
                continue
        pending = ""
    code = re.sub(r'"https://[^"]*/', f'"{SHARED.as_posix()}/data/', "".join(statements))
    return code.replace("table(titanic$Survived, pred)", "(conf <- table(titanic$Survived, pred))")


@pytest.mark.skipif(not (SHARED / "labs").is_dir(), reason="the labs are not part of the project")
@pytest.mark.filterwarnings("ignore:More than 20 figures")
@pytest.mark.parametrize(
    ("name", "printed"), [("classification", "0.9667"), ("performance-measures", "212")]
)
def test_a_lab_ports_and_runs(name, printed):
    port = translate(code_of((SHARED / "labs" / f"{name}.txt").read_text(encoding="utf-8")))
    outcomes = list(run_in_python(port))
    assert not port.problems
    assert [outcome.error for outcome in outcomes if outcome.error] == []
    assert any(printed in outcome.output for outcome in outcomes)
    assert plt.get_fignums()
