"""qda in both forms: the printout, predictions and leave-one-out."""

from tests.generators.lda import analysis


def generate(rng):
    return analysis(rng, "qda", least=14)
