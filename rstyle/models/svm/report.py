"""The printout and the summary of a support vector machine."""

from dataclasses import dataclass, fields

from rstyle.format.numbers import format_number
from rstyle.format.settings import settings
from rstyle.generics import summary
from rstyle.models.svm.result import SvmFit
from rstyle.objects import Vector, report


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class SvmSummary(SvmFit):
    """The same fit, with a longer printout."""

    r_class = ("summary.svm",)


@summary.register
def _summary(object: SvmFit) -> SvmSummary:
    """A support vector machine adds its classes, and the result of any cross-validation."""
    return SvmSummary(**{each.name: getattr(object, each.name) for each in fields(object)})


@report.register
def _report(x: SvmFit, digits: int | None = None) -> str:
    problem = x.machine.problem
    parameters = {
        "cost": (problem.cost, problem.type == "C-classification" or problem.regresses),
        "degree": (problem.degree, problem.kernel == "polynomial"),
        "gamma": (problem.gamma, problem.type not in ("C-classification", "nu-regression")),
        "coef.0": (problem.coef0, problem.kernel in ("polynomial", "sigmoid")),
        "nu": (problem.nu, problem.type.startswith(("nu", "one"))),
        "epsilon": (problem.epsilon, problem.type == "eps-regression"),
    }
    shown = {"SVM-Type": problem.type, "SVM-Kernel": problem.kernel}
    shown |= {name: format_number(v) for name, (v, is_shown) in parameters.items() if is_shown}
    lines = ["\nCall:", *x.call.lines(0.8 * settings.width), "\n\nParameters:"]
    lines += [f"{name:>11}:  {value} " for name, value in shown.items()]
    if problem.type == "eps-regression":
        lines += ["", f"Sigma:  {format_number(x.sigma)} \n"] if x.sigma is not None else [""]
    return "\n".join([*lines, f"\nNumber of Support Vectors:  {x.tot_nSV}", ""])


@report.register
def _report_summary(x: SvmSummary, digits: int | None = None) -> str:
    problem, parts = x.machine.problem, [_report(x)]
    if problem.classifies:
        parts.append(f" ( {_figures(x.nSV)} )\n\n\nNumber of Classes:  {x.nclasses} \n")
        parts.append(f"Levels: \n {' '.join(x.training.classes.levels)}")
    else:
        parts.append("" if problem.regresses else "\n\n\nNumber of Classes: 1\n")
    parts.append("")
    if x.validation:
        by_fold = x.MSE if problem.regresses else x.accuracies
        parts.append(f"{len(by_fold)}-fold cross-validation on training data:\n")
        if problem.regresses:
            parts.append(f"Total Mean Squared Error: {format_number(x.tot_MSE)} ")
            parts.append(f"Squared Correlation Coefficient: {format_number(x.scorrcoeff)} ")
            parts.append(f"Mean Squared Errors:\n {_figures(by_fold)} \n")
        else:
            parts.append(f"Total Accuracy: {format_number(x.tot_accuracy)} ")
            parts.append(f"Single Accuracies:\n {_figures(by_fold)} \n")
    return "\n".join([*parts, "\n"])


def _figures(values: Vector) -> str:
    return " ".join(map(format_number, values.values.tolist()))
