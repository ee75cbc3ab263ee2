"""Probability distributions and random numbers, on R's own stream."""

import typing

from rstyle.distributions.arima_sim import arima_sim
from rstyle.distributions.beta import dbeta, pbeta, pf, qbeta, qf
from rstyle.distributions.binomial import dbinom, dhyper, pbinom, phyper, qbinom, qhyper
from rstyle.distributions.exponential import dexp, dweibull, pexp, pweibull, qexp, qweibull
from rstyle.distributions.gamma import dchisq, dgamma, pchisq, pgamma, qchisq, qgamma
from rstyle.distributions.logistic_cauchy import dcauchy, dlogis, pcauchy, plogis, qcauchy, qlogis
from rstyle.distributions.multivariate import dmultinom, dmvnorm, mvrnorm, rmvnorm
from rstyle.distributions.normal import dlnorm, dnorm, plnorm, pnorm, qlnorm, qnorm
from rstyle.distributions.poisson import (
    dgeom,
    dnbinom,
    dpois,
    pgeom,
    pnbinom,
    ppois,
    qgeom,
    qnbinom,
    qpois,
)
from rstyle.distributions.r2dtable import r2dtable
from rstyle.distributions.random_continuous import (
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
from rstyle.distributions.random_discrete import rbinom, rgeom, rmultinom, rnbinom, rnegbin, rpois
from rstyle.distributions.sampling import jitter, sample, sample_int
from rstyle.distributions.seeding import RNGkind, RNGversion, set_seed
from rstyle.distributions.step_function import stepfun
from rstyle.distributions.student import dt, pt, qt
from rstyle.distributions.tukey import ptukey, qtukey
from rstyle.distributions.uniform import dunif, punif, qunif
from rstyle.topics import declare_topic

MYPY = False  # Only mypy takes this for true, so editors still see the function.
if MYPY:
    df: typing.Any  # So that a script may call its data frame `df`.
else:
    from rstyle.distributions.beta import df

__all__ = [
    "RNGkind",
    "RNGversion",
    "arima_sim",
    "dbeta",
    "dbinom",
    "dcauchy",
    "dchisq",
    "dexp",
    "df",
    "dgamma",
    "dgeom",
    "dhyper",
    "dlnorm",
    "dlogis",
    "dmultinom",
    "dmvnorm",
    "dnbinom",
    "dnorm",
    "dpois",
    "dt",
    "dunif",
    "dweibull",
    "jitter",
    "mvrnorm",
    "pbeta",
    "pbinom",
    "pcauchy",
    "pchisq",
    "pexp",
    "pf",
    "pgamma",
    "pgeom",
    "phyper",
    "plnorm",
    "plogis",
    "pnbinom",
    "pnorm",
    "ppois",
    "pt",
    "ptukey",
    "punif",
    "pweibull",
    "qbeta",
    "qbinom",
    "qcauchy",
    "qchisq",
    "qexp",
    "qf",
    "qgamma",
    "qgeom",
    "qhyper",
    "qlnorm",
    "qlogis",
    "qnbinom",
    "qnorm",
    "qpois",
    "qt",
    "qtukey",
    "qunif",
    "qweibull",
    "r2dtable",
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
    "rmvnorm",
    "rnbinom",
    "rnegbin",
    "rnorm",
    "rpois",
    "rt",
    "runif",
    "rweibull",
    "sample",
    "sample_int",
    "set_seed",
    "stepfun",
]

declare_topic(
    __name__,
    "Distributions and random numbers",
    packages=["MASS", "mvtnorm"],
    invisible=["RNGkind"],
)
