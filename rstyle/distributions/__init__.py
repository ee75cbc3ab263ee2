"""Probability distributions and random numbers, on R's own stream."""

from rstyle.distributions.counts import rbinom, rgeom, rmultinom, rnbinom, rpois
from rstyle.distributions.sampling import jitter, sample, sample_int
from rstyle.distributions.seeding import RNGkind, RNGversion, set_seed
from rstyle.distributions.variates import (
    rbeta,
    rcauchy,
    rchisq,
    rexp,
    rf,
    rgamma,
    rlnorm,
    rlogis,
    rnorm,
    rt,
    runif,
    rweibull,
)

__all__ = [
    "RNGkind",
    "RNGversion",
    "jitter",
    "rbeta",
    "rbinom",
    "rcauchy",
    "rchisq",
    "rexp",
    "rf",
    "rgamma",
    "rgeom",
    "rlnorm",
    "rlogis",
    "rmultinom",
    "rnbinom",
    "rnorm",
    "rpois",
    "rt",
    "runif",
    "rweibull",
    "sample",
    "sample_int",
    "set_seed",
]
