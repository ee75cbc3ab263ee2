"""Which of a call's arguments R takes into its dots and ignores, and whether that is a mistake."""

import json
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import cache
from importlib import resources
from typing import NamedTuple

from rstyle.syntax.names import words

_NEAR = 0.75
# What different packages call one thing. To give the wrong one is to misspell the right one.
_SYNONYMS = [
    words(names)
    for names in (
        "alternative side sided tail",
        "bw bandwidth h width",
        "conf.level level alpha conf confidence ci",
        "cost C",
        "mu mean mu0 null",
        "ncomp M ncomps",
        "nfolds K folds cv.folds segments cross cv",
        "ntree n.trees num.trees trees B",
        "nvmax nvar size",
        "s lambda",
        "scale cor standardize",
        "var.equal equal.var pooled",
    )
]
_COMPLEMENTS = {"0.95": "0.05"}
"""`alpha = 0.05` asks for the default level."""
_CHOOSING_ROWS = words("cols newdata newx offset select subset train weights")
"""To ignore one of these is to answer for other rows than were meant."""


class Swallowed(NamedTuple):
    """An argument that R ignores."""

    label: str
    meant_for: str | None = None
    """The parameter for which it was probably meant, so that R's answer is not the one wanted."""


class Dots(NamedTuple):
    """One of R's functions, with those that its dots reach."""

    stages: Sequence[Sequence[str]]
    """The parameters of each in order, with "..." among them."""
    defaults: dict[str, str]
    """Every name that is used, with its default if that is a constant."""

    @property
    def own(self) -> Sequence[str]:
        return self.stages[0]

    @property
    def is_graphical(self) -> bool:
        return "lwd" in self.defaults

    def passed_on_as(self, label: str, labels: Sequence[str | None]) -> str | None:
        """The parameter that `label` abbreviates, in a function that the dots reach."""
        is_whole = _plain(label) in map(_plain, self.defaults)
        if _plain(label) in map(_plain, self.own):
            return None
        for place, stage in enumerate(self.stages[:1] if is_whole else self.stages):
            free = [name for name in stage[: stage.index("...")] if name not in labels]
            if longer := [name for name in free if name.startswith(label)]:
                is_passed_on = place or self.is_graphical
                return longer[0] if is_passed_on and len(longer) == 1 else None
        return None

    def swallowed(self, arguments: Sequence[tuple[str | None, str | None]]) -> list[Swallowed]:
        """Those that nothing uses, given each argument's name and, for a constant, its R text."""
        unset = self._unset([label for label, _ in arguments])
        return [
            Swallowed(label, self._meant_for(label, constant, unset))
            for label, constant in arguments
            if label and not any(_plain(name).startswith(_plain(label)) for name in self.defaults)
        ]

    def taking(self, names: Iterable[str]) -> "Dots":
        """The same, with further names that rstyle has a use for."""
        known = {*map(_plain, self.defaults), *_CHOOSING_ROWS}
        further = {name: "" for name in names if _plain(name) not in known}
        return self._replace(defaults=further | self.defaults)

    def following(self, label: str, labels: Sequence[str | None]) -> str | None:
        """The argument that comes after a swallowed one in the call that R keeps with a fit."""
        later = labels[labels.index(label) + 1 :]
        passed_on = (each for each in later if each and not self._named(each, self.own))
        last = (name for name in self.own[self.own.index("...") :] if name in labels)
        used = filter(None, (self._named(each, list(self.defaults)) for each in passed_on))
        return next(used, None) or next(last, None)

    def _unset(self, labels: Sequence[str | None]) -> list[str]:
        given = {self._named(label, list(self.defaults)) for label in labels if label}
        free = [name for name in self.own[: self.own.index("...")] if name not in given]
        return [name for name in self.defaults if name not in {*given, *free[: labels.count(None)]}]

    def _meant_for(self, label: str, constant: str | None, unset: Sequence[str]) -> str | None:
        if self.is_graphical:  # Of a graphical parameter R warns, and no number changes.
            return None
        if constant is None and (rows := {"newdata", "newx"}.intersection(unset)):
            return min(rows)
        if label in _CHOOSING_ROWS:
            return label
        by_letters = {_letters(name): name for name in unset}
        groups = ({*map(_letters, group)} for group in _SYNONYMS)
        same = (each for group in groups if _letters(label) in group for each in sorted(group))
        near = [*get_close_matches(_letters(label), by_letters, cutoff=_NEAR), *same]
        meant = next((by_letters[each] for each in near if each in by_letters), None)
        is_default = meant and constant in (
            self.defaults[meant],
            _COMPLEMENTS.get(self.defaults[meant]),
        )
        return None if is_default and constant else meant

    @staticmethod
    def _named(label: str, names: Sequence[str]) -> str | None:
        longer = (name for name in names if _plain(name).startswith(_plain(label)))
        return min(longer, key=len, default=None)


@cache
def dots_of(function: str, form: str = "") -> Dots | None:
    """What is recorded of a function, for a first argument that is a "formula" or of some class."""
    record = _record()
    reached = record["reached"].get(f"{function}/{form}" if form else function)
    if reached is None:
        return None
    parameters = [record["parameters"][name] for name in reached]
    defaults = {name: text for each in reversed(parameters) for name, text in each.items()}
    defaults.pop("...", None)
    return Dots([[*each, "..."] for each in parameters], defaults)


@cache
def _record() -> dict[str, dict]:
    return json.loads((resources.files(__package__) / "dots.json").read_text(encoding="utf-8"))


def _plain(name: str) -> str:
    """A name without the marks in which R's spelling and Python's differ."""
    return name.replace("_", ".").rstrip(".")


def _letters(name: str) -> str:
    return _plain(name).replace(".", "").lower()
