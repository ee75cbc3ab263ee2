"""e1071's printout of a naive Bayes fit."""

from rstyle.models.naive_bayes.result import NaiveBayesFit
from rstyle.objects import report


@report.register
def _report(x: NaiveBayesFit, digits: int | None = None) -> str:
    shares = x.apriori.with_values(x.apriori.values / x.apriori.values.sum())
    lines = [
        "\nNaive Bayes Classifier for Discrete Predictors\n",
        f"Call:\n{x.call}\n",
        f"A-priori probabilities:\n{report(shares, digits)}\n",
        "Conditional probabilities:",
        *(f"{report(table, digits)}\n" for table in x.tables),
    ]
    return "\n".join(lines)
