import pytest

from rstyle.porter.checking.running import run_in_python
from rstyle.porter.script import translate


@pytest.fixture
def run():
    """Port an R script and run it. Gives what it printed, and then the first error, if any."""

    def printed(script):
        outcomes = list(run_in_python(translate(script)))
        errors = [outcome.error for outcome in outcomes if outcome.error]
        return "".join([outcome.output for outcome in outcomes] + errors[:1])

    return printed
