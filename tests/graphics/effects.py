"""Which graphical arguments change the picture in R, for each way of drawing.

`python -m tests.graphics.effects [NAME ...]` asks R again, by comparing its pixels with and without
each argument, and rewrites effects.json. To cover another plot, add a line to `CALLS`.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from rstyle.syntax.names import r_name

RECORD = Path(__file__).with_suffix(".json")


class Call(NamedTuple):
    """R and Python that draw the same; `...` stands for the arguments under test."""

    r: str
    python: str


def _alike(code: str) -> Call:
    """A call that differs only in the spelling of truth values and of formulas."""
    return Call(code.replace("True", "TRUE").replace("False", "FALSE").replace("'", ""), code)


def _added(code: str) -> Call:
    return _alike(f'plot(x, y, type="n", ann=False, axes=False); {code}')


DATA = """
x = c(1, 2, 4, 7, 8, 30); y = c(3, 1, 4, 2, 9, 7); z = outer(seq(1, 3), seq(1, 4))
f = factor(c("a", "b", "a", "b", "a", "a")); g = factor(c("u", "u", "v", "v", "v", "u"))
"""
CALLS = {
    "plot": _alike('plot(x, y, type="b", ...)'),
    "plot of a formula": _alike("plot('y ~ x', ...)"),
    "plot of a factor": _alike("plot(f, ...)"),
    "plot of a table": _alike("plot(table(x), ...)"),
    "plot of a density": _alike("plot(density(x), ...)"),
    "plot of an ecdf": _alike("plot(ecdf(x), ...)"),
    "plot of a stepfun": _alike("plot(stepfun(c(1, 2), c(1, 3, 2)), ...)"),
    "curve": _alike("curve(dnorm, 1, 3, ...)"),
    "matplot": _alike('matplot(z, type="b", ...)'),
    "hist": _alike("hist(x, labels=True, ...)"),
    "barplot": _alike("barplot(table(f), ...)"),
    "boxplot": _alike("boxplot(x, y, ...)"),
    "stripchart": _alike("stripchart('y ~ f', ...)"),
    "dotchart": _alike("dotchart(c(a=1, b=3), ...)"),
    "pie": _alike("pie(c(a=1, b=3), ...)"),
    "pairs": _alike("pairs(cbind(x, y), ...)"),
    "qqnorm": _alike("qqnorm(y, ...)"),
    "mosaicplot": _alike("mosaicplot(table(f, g), ...)"),
    "spineplot": _alike("spineplot(f, g, ...)"),
    "cdplot": _alike("cdplot(y, f, ...)"),
    "contour": _alike("contour(z, nlevels=3, ...)"),
    "filled.contour": Call(
        "filled.contour(z, nlevels=3, ...)", "filled_contour(z, nlevels=3, ...)"
    ),
    "image": _alike("image(z, ...)"),
    "persp": _alike('persp(z, ticktype="detailed", ...)'),
    "acf": _alike("acf(y, ...)"),
    "lines": _added('lines(x, y, type="b", ...)'),
    "abline": _added("abline(h=5, ...)"),
    "arrows": _added("arrows(2, 2, 40, 5, ...)"),
    "polygon": _added("polygon(2 * x, y, ...)"),
    "rect": _added("rect(2, 2, 40, 5, ...)"),
    "rug": _added("rug(x, ticksize=0.2, ...)"),
    "text": _added('text(30, 5, "a long label", ...)'),
    "mtext": _added('mtext("note", ...)'),
    "title": _added("title(...)"),
    "axis": _added("axis(2, ...)"),
    "box": _added("box(...)"),
    "segments": _added("segments(2, 2, 40, 5, ...)"),
    "qqline": _added("qqline(y, ...)"),
    "qqplot": _alike("qqplot(x, y, ...)"),
    "symbols": _alike("symbols(x, y, circles=y, ...)"),
    "smoothScatter": _alike("smoothScatter(x, y, nbin=16, ...)"),
    "scatter.smooth": Call("scatter.smooth(x, y, 2, ...)", "scatter_smooth(x, y, 2, ...)"),
    "interaction.plot": Call("interaction.plot(f, g, y, ...)", "interaction_plot(f, g, y, ...)"),
    "plot of a ts": _alike("plot(ts(y), ...)"),
    "screeplot": _alike("screeplot(prcomp(cbind(x, y)), ...)"),
    "termplot": _alike("termplot(lm('y ~ x'), ...)"),
    "plot of an lm": _alike("plot(lm('y ~ x'), which=1, ...)"),
    "plot of an hclust": _alike("plot(hclust(dist(x)), ...)"),
    "plot of a dendrogram": Call(
        "plot(as.dendrogram(hclust(dist(x))), ...)", "plot(as_dendrogram(hclust(dist(x))), ...)"
    ),
    "plot of a prcomp": _alike("plot(prcomp(cbind(x, y)), ...)"),
    "biplot": _alike("biplot(prcomp(cbind(x, y)), ...)"),
    "plot of an rpart": _alike("plot(rpart('y ~ x', minsplit=2, xval=0), ...)"),
    "text of an rpart": _alike("t = rpart('y ~ x', minsplit=2, xval=0); plot(t); text(t, ...)"),
}

TITLES = {"main": "M", "sub": "S", "xlab": "X", "ylab": "Y"}

# Each argument has a value, and the one aspect of the picture in which it is looked for. No
# argument reaches the aspect of another in its batch, so that one drawing tests a whole batch.
BATCHES: list[dict[str, tuple[object, str]]] = [
    {
        "col": ("red", "colours"),
        "lwd": (4, "widths"),
        "pch": (22, "symbols"),
        "font": (4, "faces"),
        "las": (2, "rotations"),
        "bty": ("l", "box"),
        "xaxs": ("i", "x limits"),
        "yaxs": ("i", "y limits"),
        "xpd": (True, "clipping"),
        "main": ("changed", "texts"),
    },
    {
        "fg": ("red", "colours"),
        "lty": (5, "dashes"),
        "cex": (1.7, "sizes"),
        "family": ("serif", "families"),
        "tcl": (1, "tick lengths"),
        "xlim": ((0.5, 50), "x limits"),
        "ylim": ((0.05, 50), "y limits"),
        "sub": ("changed", "texts"),
    },
    {
        "bg": ("red", "colours"),
        "cex_axis": (1.7, "sizes"),
        "font_axis": (4, "faces"),
        "tck": (0.1, "tick lengths"),
        "xaxp": ((0.7, 3.1, 3), "x ticks"),
        "yaxp": ((0.1, 3.1, 3), "y ticks"),
        "srt": (30, "rotations"),
        "xlab": ("changed", "texts"),
    },
    {
        "col_axis": ("red", "colours"),
        "cex_lab": (1.7, "sizes"),
        "font_lab": (4, "faces"),
        "lab": ((2, 2, 7), "ticks"),
        "adj": (0, "alignments"),
        "ylab": ("changed", "texts"),
    },
    {
        "col_lab": ("red", "colours"),
        "font_main": (4, "faces"),
        "lend": ("square", "line ends"),
        "mgp": ((1.5, 0.2, 0), "offsets"),
    },
    {
        "col_main": ("red", "colours"),
        "cex_main": (1.7, "sizes"),
        "font_sub": (4, "faces"),
        "axes": (False, "ticks"),
    },
    {"col_sub": ("red", "colours"), "cex_sub": (1.7, "sizes"), "log": ("y", "scales")},
    {"ann": (False, "texts"), "xaxt": ("n", "x ticks"), "yaxt": ("n", "y ticks")},
]

_R_PROGRAM = """
library(rpart)
request <- jsonlite::fromJSON(file("stdin"), simplifyVector = TRUE)
eval(parse(text = request$data))
pixels <- function(code, arguments) {
  draw <- eval(parse(text = paste("function(...) {", code, "}")))
  png(file <- tempfile(), 400, 400, antialias = "none")
  drawn <- try(suppressWarnings(do.call(draw, arguments)), silent = TRUE)
  dev.off()
  if (!inherits(drawn, "try-error")) readBin(file, "raw", file.size(file))
}
effective <- function(code, base, arguments) {
  plain <- pixels(code, base)
  Filter(function(name) {
    changed <- pixels(code, modifyList(base, arguments[name]))
    !is.null(changed) && !identical(changed, plain)
  }, names(arguments))
}
cat(jsonlite::toJSON(lapply(request$calls, function(code) {
  titles <- request$titles[effective(code, list(), request$titles)]
  effective(code, titles, request$arguments)
})))
"""


def record(names: list[str]) -> None:
    """Ask R about these calls, and keep its answers about the others."""
    values = {name: value for batch in BATCHES for name, (value, _) in batch.items()}
    request = {
        "data": DATA,
        "calls": {name: CALLS[name].r for name in names},
        "titles": TITLES,
        "arguments": {r_name(name): value for name, value in values.items()},
    }
    command = [os.environ.get("RSCRIPT", "Rscript"), "-e", _R_PROGRAM]
    answer = json.loads(subprocess.check_output(command, input=json.dumps(request), text=True))
    known = json.loads(RECORD.read_text()) if RECORD.exists() else {}
    known |= {name: " ".join(sorted(found)).replace(".", "_") for name, found in answer.items()}
    RECORD.write_text(json.dumps({name: known[name] for name in CALLS}, indent=1) + "\n")


if __name__ == "__main__":
    record(sys.argv[1:] or list(CALLS))
