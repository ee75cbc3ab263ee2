"""How well predicted classes agree with the true classes."""

import numpy as np

from rstyle.format.nan import quotient
from rstyle.numerics.typing import Floats


@np.errstate(all="ignore")
def overall_agreement(counts: Floats) -> dict[str, float]:
    """caret's overall statistics for a square table, with a row for each predicted class."""
    from scipy import special

    total, right = counts.sum(), counts.trace()
    wrong = total - right
    largest_class = counts.sum(axis=0).max() / total
    return {
        "Accuracy": right / total,
        "Kappa": kappa(counts),
        "AccuracyLower": special.betaincinv(right, wrong + 1, 0.025) if right else 0.0,
        "AccuracyUpper": special.betaincinv(right + 1, wrong, 0.975) if wrong else 1.0,
        "AccuracyNull": largest_class,
        "AccuracyPValue": special.betainc(right, wrong + 1, largest_class) if right else 1.0,
        "McnemarPValue": special.chdtrc(len(counts) * (len(counts) - 1) / 2, _asymmetry(counts)),
    }


@np.errstate(all="ignore")
def kappa(counts: Floats) -> float:
    """Cohen's kappa: the agreement beyond chance, as a share of what is possible."""
    total = counts.sum()
    by_chance = counts.sum(axis=0) @ counts.sum(axis=1) / total**2
    return (counts.trace() / total - by_chance) / (1 - by_chance)


def _asymmetry(counts: Floats) -> float:
    """McNemar's statistic, corrected for continuity when there are two classes."""
    pairs = np.triu_indices(len(counts), 1)
    gaps = np.abs(counts - counts.T)[pairs]
    if len(counts) == 2 and gaps.any():
        gaps -= 1
    return (gaps**2 / (counts + counts.T)[pairs]).sum()


@np.errstate(all="ignore")
def agreement_by_class(counts: Floats, prevalence: Floats | None) -> dict[str, Floats]:
    """caret's statistics for each class against all the others."""
    total, hits = counts.sum(), counts.diagonal()
    true, predicted = counts.sum(axis=0), counts.sum(axis=1)
    share = true / total if prevalence is None else prevalence
    recall, precision = _share(hits, true), _share(hits, predicted)
    specificity = _share(total - true - predicted + hits, total - true)
    found, cleared = recall * share, specificity * (1 - share)
    return {
        "Sensitivity": recall,
        "Specificity": specificity,
        "Pos Pred Value": quotient(found, found + (1 - specificity) * (1 - share)),
        "Neg Pred Value": quotient(cleared, cleared + (1 - recall) * share),
        "Precision": precision,
        "Recall": recall,
        "F1": quotient(2 * precision * recall, precision + recall),
        "Prevalence": share,
        "Detection Rate": hits / total,
        "Detection Prevalence": predicted / total,
        "Balanced Accuracy": (recall + specificity) / 2,
    }


def _share(part: Floats, whole: Floats) -> Floats:
    """A share of nothing is NA."""
    return np.where(whole > 0, part / whole, np.nan)
