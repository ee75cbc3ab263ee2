"""Everyday R: vectors, factors, matrices, maths, statistics, the apply family and text."""

from rstyle.base.constants import (
    LETTERS,
    Inf,
    Machine,
    NA_character_,
    NA_integer_,
    NA_real_,
    letters,
    month_abb,
    month_name,
    p_adjust_methods,
    pi,
)
from rstyle.base.dates.as_date import Sys_Date, as_Date
from rstyle.base.dates.as_posixct import (
    ISOdate,
    ISOdatetime,
    Sys_time,
    as_POSIXct,
    as_POSIXlt,
    strptime,
)
from rstyle.base.dates.difftime import as_difftime, difftime, set_units, units
from rstyle.base.dates.strftime import julian, months, quarters, strftime, weekdays
from rstyle.base.factors.cut import cut, findInterval
from rstyle.base.factors.factor import addNA, as_ordered, factor, gl, interaction, ordered
from rstyle.base.factors.levels import droplevels, levels, nlevels, relevel, set_levels
from rstyle.base.functions.apply import apply, lapply, mapply, replicate, sapply, vapply
from rstyle.base.functions.by import by
from rstyle.base.functions.conditions import message, stop, stopifnot, warning
from rstyle.base.functions.functional import (
    Filter,
    Find,
    Map,
    Negate,
    Reduce,
    Vectorize,
    do_call,
    identity,
)
from rstyle.base.functions.groups import ave, reorder, split, tapply, unsplit
from rstyle.base.functions.match_fun import match_fun
from rstyle.base.functions.timing import Sys_sleep, proc_time, system_time
from rstyle.base.functions.try_catch import conditionMessage, match_arg, suppressWarnings, tryCatch
from rstyle.base.maths.cumulative import cummax, cummin, cumprod, cumsum, diff
from rstyle.base.maths.elementary import (
    abs_,
    acos,
    acosh,
    asin,
    asinh,
    atan,
    atan2,
    atanh,
    cos,
    cosh,
    exp,
    expm1,
    log,
    log1p,
    log2,
    log10,
    sign,
    sin,
    sinh,
    sqrt,
    tan,
    tanh,
)
from rstyle.base.maths.rounding import ceiling, floor, round_, signif, trunc, zapsmall
from rstyle.base.maths.special import (
    beta,
    choose,
    combn,
    digamma,
    factorial,
    gamma,
    lbeta,
    lchoose,
    lfactorial,
    lgamma,
    trigamma,
)
from rstyle.base.maths.totals import all_, any_, max_, min_, prod, range_, sum_
from rstyle.base.matrices.algebra import (
    crossprod,
    det,
    isSymmetric,
    kronecker,
    mahalanobis,
    norm,
    outer,
    solve,
    tcrossprod,
)
from rstyle.base.matrices.cbind import cbind, rbind
from rstyle.base.matrices.decompositions import (
    backsolve,
    chol,
    chol2inv,
    eigen,
    forwardsolve,
    ginv,
    svd,
)
from rstyle.base.matrices.margins import (
    colMeans,
    colSums,
    max_col,
    rowMeans,
    rowsum,
    rowSums,
    scale,
    sweep,
)
from rstyle.base.matrices.matrix import (
    aperm,
    array,
    as_matrix,
    col,
    data_matrix,
    diag,
    embed,
    lower_tri,
    matrix,
    row,
    set_diag,
    t,
    toeplitz,
    upper_tri,
)
from rstyle.base.matrices.qr import qr, qr_coef, qr_fitted, qr_Q, qr_R, qr_resid, qr_solve
from rstyle.base.statistics.correlation import cor, cov, cov2cor, var
from rstyle.base.statistics.location import mad, mean, median, sd, weighted_mean
from rstyle.base.statistics.quantiles import IQR, ecdf, fivenum, knots, quantile
from rstyle.base.statistics.weighted import cov_wt
from rstyle.base.text.abbreviation import abbreviate
from rstyle.base.text.console import capture_output, cat, noquote, print_, show, write, writeLines
from rstyle.base.text.encoding import dQuote, iconv, sQuote
from rstyle.base.text.formatting import format_, format_pval, prettyNum
from rstyle.base.text.grep import (
    gregexpr,
    grep,
    grepl,
    gsub,
    regexpr,
    regmatches,
    strsplit,
    sub,
)
from rstyle.base.text.options import getOption, options
from rstyle.base.text.paste import paste, paste0, toString
from rstyle.base.text.paths import (
    basename,
    dir_create,
    dir_exists,
    file_copy,
    file_exists,
    file_path,
    getwd,
    list_files,
    setwd,
)
from rstyle.base.text.progress_bar import close, setTxtProgressBar, txtProgressBar
from rstyle.base.text.sprintf import formatC, sprintf
from rstyle.base.text.strings import (
    chartr,
    endsWith,
    make_names,
    make_unique,
    nchar,
    nzchar,
    startsWith,
    strrep,
    strwrap,
    substr,
    substring,
    tolower,
    toupper,
    trimws,
)
from rstyle.base.vectors.attributes import attr, attributes, set_attr
from rstyle.base.vectors.classes import (
    class_,
    inherits,
    is_array,
    is_atomic,
    is_character,
    is_data_frame,
    is_double,
    is_factor,
    is_function,
    is_integer,
    is_list,
    is_logical,
    is_matrix,
    is_null,
    is_numeric,
    is_ordered,
    is_table,
    is_vector,
    mode,
    typeof,
)
from rstyle.base.vectors.combining import append, c, list_, modifyList, unlist
from rstyle.base.vectors.conversion import (
    as_character,
    as_double,
    as_integer,
    as_list,
    as_logical,
    as_numeric,
    as_vector,
    unclass,
)
from rstyle.base.vectors.counting import rle, tabulate
from rstyle.base.vectors.equality import all_equal, identical
from rstyle.base.vectors.ifelse import ifelse, isFALSE, isTRUE, pmax, pmin, replace, switch, xor
from rstyle.base.vectors.match import (
    arrayInd,
    is_element,
    match,
    pmatch,
    which,
    which_max,
    which_min,
)
from rstyle.base.vectors.missing import anyNA, is_finite, is_infinite, is_na, is_nan
from rstyle.base.vectors.names import (
    colnames,
    dimnames,
    names,
    row_names,
    rownames,
    set_colnames,
    set_dimnames,
    set_names,
    set_row_names,
    set_rownames,
    setNames,
    unname,
)
from rstyle.base.vectors.repetition import (
    character,
    double,
    integer,
    logical,
    numeric,
    rep,
    rep_len,
    vector,
)
from rstyle.base.vectors.replacement import set_attributes, set_is_na, set_mode, set_storage_mode
from rstyle.base.vectors.sequences import seq, seq_along, seq_len, sequence
from rstyle.base.vectors.sets import (
    anyDuplicated,
    duplicated,
    intersect,
    setdiff,
    setequal,
    union,
    unique,
)
from rstyle.base.vectors.shape import (
    NCOL,
    NROW,
    dim,
    drop,
    length,
    lengths,
    ncol,
    nrow,
    set_dim,
    set_length,
)
from rstyle.base.vectors.sort import is_unsorted, order, rank, rev, sort
from rstyle.objects import as_factor

__all__ = [
    "IQR", "LETTERS", "NCOL", "NROW", "Filter", "Find", "ISOdate", "ISOdatetime", "Inf", "Machine",
    "Map", "NA_character_", "NA_integer_", "NA_real_", "Negate", "Reduce", "Sys_Date", "Sys_sleep",
    "Sys_time", "Vectorize", "abbreviate", "abs_", "acos", "acosh", "addNA", "all_", "all_equal",
    "anyDuplicated", "anyNA", "any_", "aperm", "append", "apply", "array", "arrayInd", "as_Date",
    "as_POSIXct", "as_POSIXlt", "as_character", "as_difftime", "as_double", "as_factor",
    "as_integer", "as_list", "as_logical", "as_matrix", "as_numeric", "as_ordered", "as_vector",
    "asin", "asinh", "atan", "atan2", "atanh", "attr", "attributes", "ave", "backsolve", "basename",
    "beta", "by", "c", "capture_output", "cat", "cbind", "ceiling", "character", "chartr", "chol",
    "chol2inv", "choose", "class_", "close", "col", "colMeans", "colSums", "colnames", "combn",
    "conditionMessage", "cor", "cos", "cosh", "cov", "cov2cor", "cov_wt", "crossprod", "cummax",
    "cummin", "cumprod", "cumsum", "cut", "dQuote", "data_matrix", "det", "diag", "diff",
    "difftime", "digamma", "dim", "dimnames", "dir_create", "dir_exists", "do_call", "double",
    "drop", "droplevels", "duplicated", "ecdf", "eigen", "embed", "endsWith", "exp", "expm1",
    "factor", "factorial", "file_copy", "file_exists", "file_path", "findInterval", "fivenum",
    "floor", "formatC", "format_", "format_pval", "forwardsolve", "gamma", "getOption", "getwd",
    "ginv", "gl", "gregexpr", "grep", "grepl", "gsub", "iconv", "identical", "identity", "ifelse",
    "inherits", "integer", "interaction", "intersect", "isFALSE", "isSymmetric", "isTRUE",
    "is_array", "is_atomic", "is_character", "is_data_frame", "is_double", "is_element",
    "is_factor", "is_finite", "is_function", "is_infinite", "is_integer", "is_list", "is_logical",
    "is_matrix", "is_na", "is_nan", "is_null", "is_numeric", "is_ordered", "is_table",
    "is_unsorted", "is_vector", "julian", "knots", "kronecker", "lapply", "lbeta", "lchoose",
    "length", "lengths", "letters", "levels", "lfactorial", "lgamma", "list_", "list_files", "log",
    "log1p", "log2", "log10", "logical", "lower_tri", "mad", "mahalanobis", "make_names",
    "make_unique", "mapply", "match", "match_arg", "match_fun", "matrix", "max_", "max_col", "mean",
    "median", "message", "min_", "mode", "modifyList", "month_abb", "month_name", "months", "names",
    "nchar", "ncol", "nlevels", "noquote", "norm", "nrow", "numeric", "nzchar", "options", "order",
    "ordered", "outer", "p_adjust_methods", "paste", "paste0", "pi", "pmatch", "pmax", "pmin",
    "prettyNum", "print_", "proc_time", "prod", "qr", "qr_Q", "qr_R", "qr_coef", "qr_fitted",
    "qr_resid", "qr_solve", "quantile", "quarters", "range_", "rank", "rbind", "regexpr",
    "regmatches", "relevel", "reorder", "rep", "rep_len", "replace", "replicate", "rev", "rle",
    "round_", "row", "rowMeans", "rowSums", "row_names", "rownames", "rowsum", "sQuote", "sapply",
    "scale", "sd", "seq", "seq_along", "seq_len", "sequence", "setNames", "setTxtProgressBar",
    "set_attr", "set_attributes", "set_colnames", "set_diag", "set_dim", "set_dimnames",
    "set_is_na", "set_length", "set_levels", "set_mode", "set_names", "set_row_names",
    "set_rownames", "set_storage_mode", "set_units", "setdiff", "setequal", "setwd", "show", "sign",
    "signif", "sin", "sinh", "solve", "sort", "split", "sprintf", "sqrt", "startsWith", "stop",
    "stopifnot", "strftime", "strptime", "strrep", "strsplit", "strwrap", "sub", "substr",
    "substring", "sum_", "suppressWarnings", "svd", "sweep", "switch", "system_time", "t",
    "tabulate", "tan", "tanh", "tapply", "tcrossprod", "toString", "toeplitz", "tolower", "toupper",
    "trigamma", "trimws", "trunc", "tryCatch", "txtProgressBar", "typeof", "unclass", "union",
    "unique", "units", "unlist", "unname", "unsplit", "upper_tri", "vapply", "var", "vector",
    "warning", "weekdays", "weighted_mean", "which", "which_max", "which_min", "write",
    "writeLines", "xor", "zapsmall",
]  # fmt: skip
