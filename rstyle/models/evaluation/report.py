"""The printout of caret's confusion matrix."""

import numpy as np

from rstyle.errors import match_arg
from rstyle.format.numbers import format_numbers, number_label
from rstyle.format.p_values import format_p_values
from rstyle.format.rounding import round_decimals
from rstyle.format.settings import report_digits
from rstyle.format.text import pad_all
from rstyle.models.evaluation.confusion_matrix import MODES, ConfusionMatrix
from rstyle.objects import Vector, report
from rstyle.objects.labels import label_texts

_HIDDEN = {
    "sens_spec": {"Precision", "Recall", "F1"},
    "prec_recall": {"Sensitivity", "Specificity", "Pos Pred Value", "Neg Pred Value"},
    "everything": set(),
}
_GAP = ("", "")


@report.register
def _confusion(
    x: ConfusionMatrix, digits: int | None = None, mode: str | None = None, printStats: bool = True
) -> str:
    digits = report_digits(digits)
    lines = ["Confusion Matrix and Statistics", "", report(x.table)]
    if not printStats:
        return "\n".join(lines)
    binary = isinstance(x.byClass, Vector)
    hidden = _HIDDEN[match_arg(mode or x.mode, MODES, "mode")]
    names = label_texts(x.byClass.names if isinstance(x.byClass, Vector) else x.byClass.dimnames[1])
    shown = [name for name in names if name not in hidden]
    overall = _overall(x.overall, digits)
    if binary:
        figures = zip(shown, format_numbers(x.byClass.r[shown].values, digits))
        positive = ("'Positive' Class", str(x.positive))
        lines += _aligned([_GAP, *overall, _GAP, *figures, _GAP, positive, _GAP])
    else:
        lines += ["", "Overall Statistics", *_aligned([_GAP, *overall])]
        lines += ["", "Statistics by Class:", "", report(x.byClass.r[:, shown].T, digits)]
    return "\n".join(lines)


def _overall(overall: Vector, digits: int) -> list[tuple[str, str]]:
    rounded = round_decimals(overall.values, digits).tolist()
    accuracy, kappa, lower, upper, no_information = map(number_label, rounded[:5])
    p_values = overall.values[5:]
    above_chance, mcnemar = format_p_values(np.where(np.isnan(p_values), np.nan, p_values), digits)
    return [
        ("Accuracy", accuracy),
        ("95% CI", f"({lower}, {upper})"),
        ("No Information Rate", no_information),
        ("P-Value [Acc > NIR]", above_chance),
        _GAP,
        ("Kappa", kappa),
        _GAP,
        ("Mcnemar's Test P-Value", mcnemar),
    ]


def _aligned(pairs: list[tuple[str, str]]) -> list[str]:
    labels = pad_all([label for label, _ in pairs], "right")
    return [f" {label} : {text}" if text else "" for label, (_, text) in zip(labels, pairs)]
