"""svm of every type and kernel, with weights, probabilities and cross-validation."""

from tests.generators import labelled
from tests.harness.literals import Twin, assign, call, same

FORMULA = Twin("y ~ .", '"y ~ ."')


def problem(rng):
    """A frame with the response `y`, and whether that has classes."""
    classes = labelled.classes(rng, int(rng.choice([30, 60])), least=6)
    x = labelled.measurements(rng, classes, int(rng.integers(2, 4)))
    x = x + rng.normal(size=x.shape).round(4) / 10
    classifies = rng.random() < 0.65
    y = classes if classifies else (x.x0**2 / 3 - x.x1 + rng.normal(size=len(x))).round(3)
    x = labelled.with_factor(rng, x) if rng.random() < 0.3 else x
    return x.round(5).assign(y=y), classifies


def _attribute(name):
    return call("round", call("attr", same("found"), name), 6)


def generate(rng):
    d, classifies = problem(rng)
    kernel = str(rng.choice(["linear", "polynomial", "radial", "sigmoid"]))
    options = labelled.some(rng, 0.3, cost=float(rng.choice([0.1, 5])), gamma=0.2, coef0=0.5)
    options |= labelled.some(rng, 0.25, degree=2, cross=3, probability=True)
    if rng.random() < 0.2:
        options |= {"type": "nu-classification" if classifies else "nu-regression", "nu": 0.15}
    elif classifies:
        options |= labelled.some(rng, 0.2, class_weights={"a": 2.5})
    elif rng.random() < 0.2 and "probability" not in options:
        options |= {"type": "one-classification"}
    wants_chances = classifies and "probability" in options
    asked = {"decision_values": True} | ({"probability": True} if wants_chances else {})
    fit = call("svm", FORMULA, same("d"), kernel=kernel, **options)
    return [
        assign("d", d),
        # R's cross-validation of a regression warns of a deprecation within e1071.
        assign("fit", Twin(f"suppressWarnings({fit.r})", fit.python)),
        same("fit"),
        call("summary", same("fit")),
        Twin("fit$index", "fit.index"),
        call("round", Twin("fit$rho", "fit.rho"), 6),
        call("round", Twin("head(fit$coefs)", "head(fit.coefs)"), 6),
        assign("found", call("predict", same("fit"), same("head(d, 8)"), **asked)),
        call("round", call("as.numeric", same("found")), 6),
        _attribute("decision.values"),
        *([_attribute("probabilities")] if wants_chances else []),
        labelled.NEXT_RANDOM_NUMBER,
    ]
