"""Every candidate on every resample, and the tables that `train` makes of that."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from rstyle.base.arguments import numbers, text_vector
from rstyle.errors import RError, warn
from rstyle.format.nan import NaN
from rstyle.models.caret.balancing import take_rows
from rstyle.models.caret.grid import Grid
from rstyle.models.caret.method import Sample
from rstyle.models.caret.metrics import confusion_counts
from rstyle.models.caret.pipeline import Pipeline, Predictions, Recipe, on_rows
from rstyle.models.resampling.loop import Resample, over_resamples
from rstyle.numerics.random.stream import stream
from rstyle.numerics.summation import column_variances, refined_means
from rstyle.objects import Factor, Frame, Vector, as_factor
from rstyle.objects.labels import label_texts, row_numbers

Columns = dict[str, Vector | Factor]


class Trial(NamedTuple):
    """One candidate's predictions for the test rows of one resample, or why there are none."""

    resample: str
    candidate: int
    rows: np.ndarray
    outcome: Predictions | RError


@dataclass(frozen=True, eq=False)
class Trials:
    """They are listed by resample, and within that by fit."""

    name: str
    recipe: Recipe
    sample: Sample
    grid: Grid
    trials: list[Trial]

    @classmethod
    def run(
        cls,
        name: str,
        recipe: Recipe,
        sample: Sample,
        grid: Grid,
        resamples: dict[str, Resample],
        seeds: np.ndarray,
    ) -> Self:
        """Each fit draws from a stream of its own seed, so the fits need not take turns."""

        def attempt(task: tuple[str, list[int], int]) -> list[Trial]:
            label, served, seed = task
            if recipe.control.verboseIter:
                print(f"+ {label}: {grid.label(served[0])} ")
            with stream.private(seed):
                outcomes = _outcomes(recipe, sample, resamples[label], grid, served)
            if recipe.control.verboseIter:
                print(f"- {label}: {grid.label(served[0])} ")
            return [Trial(label, i, resamples[label].test, o) for i, o in zip(served, outcomes)]

        tasks = [
            (label, served, int(seed))
            for label, own_seeds in zip(resamples, seeds)
            for served, seed in zip(grid.fits, own_seeds)
        ]
        is_parallel = recipe.control.allowParallel and not recipe.prints
        done = over_resamples(attempt, tasks, "train", sample.x.size * is_parallel)
        trials = [trial for of_fit in done for trial in of_fit]
        failed = [trial for trial in trials if isinstance(trial.outcome, RError)]
        if len(failed) == len(trials):
            raise RError(f"every fit failed: {failed[0].outcome}")
        if failed:
            resample, candidate, _, error = failed[0]
            others = f" (and {len(failed) - 1} more)" * (len(failed) > 1)
            warn(f"model fit failed for {resample}: {grid.label(candidate)}{others}: {error}")
        return cls(name, recipe, sample, grid, trials)

    @cached_property
    def succeeded(self) -> list[tuple[Trial, Predictions]]:
        return [(t, t.outcome) for t in self.trials if isinstance(t.outcome, Predictions)]

    @cached_property
    def measures(self) -> Frame:
        """The summary function's figures, in a row for each trial."""
        return _stacked(self._summary([trial]) for trial in self.trials)

    def table(self) -> tuple[Frame, list[str]]:
        """A row for each candidate, and which of its columns are the measures themselves."""
        if self.recipe.control.method == "LOOCV":
            pooled = self._pooled()
            return pooled, label_texts(pooled.columns)
        return self._means(), label_texts(self.measures.columns)

    def _means(self) -> Frame:
        """Each candidate's mean and standard deviation of every measure, over the resamples."""
        values = self.measures.to_numpy(dtype=np.float64)
        if np.isnan(values).any():
            warn("There were missing values in resampled performance measures.")
        candidates = np.array([trial.candidate for trial in self.trials])
        figures = np.full((2, values.shape[1], len(self.grid.table)), np.nan)
        figures[0] = NaN  # The mean of no values.
        for measure, candidate in np.ndindex(figures.shape[1:]):
            known = values[(candidates == candidate) & ~np.isnan(values[:, measure]), measure]
            if len(known):
                figures[0, measure, candidate] = refined_means(known)
            if len(known) > 1:
                figures[1, measure, candidate] = np.sqrt(column_variances(known))
        names = [f"{name}{suffix}" for suffix in ("", "SD") for name in self.measures.columns]
        return Frame.of(zip(names, map(Vector, figures.reshape(len(names), -1))))

    def _pooled(self) -> Frame:
        """Each candidate's measures over all its held-out rows together."""
        candidates = range(len(self.grid.table))
        return _stacked(
            self._summary(t for t in self.trials if t.candidate == i) for i in candidates
        )

    def by_resample(self) -> Frame:
        """R's `resample`, for every candidate."""
        return Frame.of(dict(self.measures.vectors()) | self._labels(self.trials))

    def held_out(self) -> Frame:
        """R's `pred`, for every candidate."""
        trials = [trial for trial, _ in self.succeeded]
        of_row = np.arange(len(trials)).repeat([len(trial.rows) for trial in trials])
        labels = {name: cells.at(of_row) for name, cells in self._labels(trials).items()}
        if self.recipe.control.method == "LOOCV":
            del labels["Resample"]
        return Frame.of(self._predictions(self.succeeded) | labels)

    @cached_property
    def _confusions(self) -> np.ndarray:
        truth = as_factor(self.sample.y)
        return np.array([confusion_counts(p.response, truth.at(t.rows)) for t, p in self.succeeded])

    def confusion(self, candidate: int) -> np.ndarray:
        """A candidate's confusion matrix in each resample."""
        return self._confusions[[trial.candidate == candidate for trial, _ in self.succeeded]]

    def confusion_cells(self) -> Frame:
        """R's `resampledCM`: each trial's confusion matrix, by columns, in a row."""
        cells = self._confusions.T.reshape(-1, len(self.succeeded)).astype(float)
        columns = {f"cell{i}": Vector(each) for i, each in enumerate(cells, start=1)}
        return Frame.of(columns | self._labels([trial for trial, _ in self.succeeded]))

    def _labels(self, trials: Sequence[Trial]) -> Columns:
        candidates = np.array([trial.candidate for trial in trials])
        parameters = {name: cells.at(candidates) for name, cells in self.grid.table.vectors()}
        return parameters | {"Resample": text_vector(trial.resample for trial in trials)}

    def _predictions(self, pairs: Sequence[tuple[Trial, Predictions]]) -> Columns:
        rows, levels = np.concatenate([trial.rows for trial, _ in pairs]), self.sample.levels
        responses, probabilities = zip(*(predictions for _, predictions in pairs))
        cells = np.concatenate([each.codes if levels else each.values for each in responses])
        columns = {"pred": Factor.of(cells, levels) if levels else Vector(cells)}
        columns["obs"] = self.sample.y.at(rows)
        if self.sample.wants_probabilities:
            columns |= dict(zip(levels, map(Vector, np.vstack(probabilities).T)))
        if self.sample.weights is not None:
            columns["weights"] = self.sample.weights.at(rows)
        return columns | {"rowIndex": Vector(rows + 1)}

    def _summary(self, trials: Iterable[Trial]) -> Vector | None:
        pairs = [(t, t.outcome) for t in trials if isinstance(t.outcome, Predictions)]
        if not pairs:
            return None
        levels = text_vector(self.sample.levels) if self.sample.levels else None
        summarise = self.recipe.control.summaryFunction
        return numbers(summarise(Frame.of(self._predictions(pairs)), levels, self.name))


def _outcomes(
    recipe: Recipe, sample: Sample, resample: Resample, grid: Grid, served: list[int]
) -> list[Predictions | RError]:
    outcomes: list[Predictions | RError] = []
    try:
        if not len(resample.test):
            raise RError("the resample leaves no rows to test on")
        pipeline = Pipeline.fit(recipe, on_rows(sample, resample.train), grid.candidates[served[0]])
        x = pipeline.prepared(take_rows(sample.x, resample.test))
    except RError as error:
        return [error] * len(served)
    for candidate in (grid.candidates[position] for position in served):
        try:
            found = pipeline.predictions(recipe.method, x, candidate, sample.wants_probabilities)
            outcomes.append(found)
        except RError as error:
            outcomes.append(error)
    return outcomes


def _stacked(summaries: Iterable[Vector | None]) -> Frame:
    """Named figures as the rows of a frame, with NA for None."""
    rows = list(summaries)
    names = next(row for row in rows if row is not None).names
    if names is None or any(row is not None and len(row) != len(names) for row in rows):
        raise RError("'summaryFunction' must always give the same named measures")
    values = np.array([np.full(len(names), np.nan) if r is None else r.values for r in rows], float)
    return Frame.of(zip(label_texts(names), map(Vector, values.T)), row_numbers(len(rows)))


def blended_632(measures: Frame, apparent: Frame) -> Frame:
    """Efron's blend of the bootstrap's measures with those on the training rows, which it adds."""
    columns, share = dict(measures.vectors()), np.exp(-1)
    for name, cells in apparent.vectors():
        columns[name] = Vector((1 - share) * columns[name].values + share * cells.values)
        columns[f"{name}Apparent"] = cells
    return Frame.of(columns)


def out_of_bag(recipe: Recipe, sample: Sample, grid: Grid, seeds: np.ndarray) -> Frame:
    """Each candidate's own estimate of its measures, from one fit to all the rows."""
    if (estimate := recipe.method.out_of_bag) is None:
        raise RError('out-of-bag estimates need method="rf"')

    def attempt(position: int) -> Vector:
        with stream.private(int(seeds[position])):
            return estimate(Pipeline.fit(recipe, sample, grid.candidates[position]).model)

    cells = sample.x.size * (recipe.control.allowParallel and not recipe.prints)
    return _stacked(over_resamples(attempt, range(len(grid.table)), "train", cells))
