"""dplyr, tidyr, tibble, readr, purrr and broom, and the commonest parts of their kin.

Some of these names are base R's too, so `from rstyle import *` does not bring them.
"""

from rstyle.files import excel_sheets, read_excel, read_xls, read_xlsx
from rstyle.tidyverse.broom import augment, glance, tidy
from rstyle.tidyverse.core.across import across
from rstyle.tidyverse.core.combining import counted
from rstyle.tidyverse.core.tibble import Tibble
from rstyle.tidyverse.dplyr.bind import bind_cols, bind_rows
from rstyle.tidyverse.dplyr.conditions import (
    between,
    case_match,
    case_when,
    coalesce,
    if_else,
    na_if,
    near,
    recode,
    recode_factor,
)
from rstyle.tidyverse.dplyr.context import (
    any_vars,
    c_across,
    cur_column,
    cur_group_id,
    funs,
    if_all,
    if_any,
    n,
    pick,
    vars_,
)
from rstyle.tidyverse.dplyr.filter import arrange, distinct, filter_
from rstyle.tidyverse.dplyr.group_by import (
    do,
    group_by,
    group_keys,
    group_map,
    group_modify,
    group_size,
    group_split,
    group_vars,
    n_groups,
    rowwise,
    ungroup,
)
from rstyle.tidyverse.dplyr.joins import (
    anti_join,
    cross_join,
    full_join,
    inner_join,
    join_by,
    left_join,
    right_join,
    semi_join,
)
from rstyle.tidyverse.dplyr.mutate import mutate, transmute
from rstyle.tidyverse.dplyr.scoped import (
    filter_all,
    filter_at,
    group_by_at,
    mutate_all,
    mutate_at,
    mutate_if,
    rename_all,
    rename_at,
    select_at,
    select_if,
    summarise_all,
    summarise_at,
    summarise_if,
    summarize_all,
    summarize_at,
    summarize_if,
)
from rstyle.tidyverse.dplyr.select import pull, relocate, rename, rename_with, select
from rstyle.tidyverse.dplyr.select_helpers import (
    all_of,
    any_of,
    contains,
    ends_with,
    everything,
    last_col,
    matches,
    num_range,
    one_of,
    starts_with,
    where,
)
from rstyle.tidyverse.dplyr.sets import intersect, setdiff, union, union_all
from rstyle.tidyverse.dplyr.slice import (
    sample_frac,
    sample_n,
    slice_,
    slice_head,
    slice_max,
    slice_min,
    slice_sample,
    slice_tail,
    top_n,
)
from rstyle.tidyverse.dplyr.summarise import (
    add_count,
    add_tally,
    count,
    reframe,
    summarise,
    summarize,
    tally,
)
from rstyle.tidyverse.dplyr.windows import (
    cumall,
    cumany,
    cume_dist,
    cummean,
    dense_rank,
    desc,
    first,
    lag,
    last,
    lead,
    min_rank,
    n_distinct,
    nth,
    ntile,
    percent_rank,
    row_number,
)
from rstyle.tidyverse.forcats import (
    fct_collapse,
    fct_infreq,
    fct_inorder,
    fct_recode,
    fct_relevel,
    fct_reorder,
    fct_rev,
)
from rstyle.tidyverse.glue import glue, str_glue
from rstyle.tidyverse.lubridate import (
    day,
    dmy,
    dmy_hm,
    dmy_hms,
    floor_date,
    hour,
    mday,
    mdy,
    mdy_hm,
    mdy_hms,
    minute,
    month,
    quarter,
    wday,
    week,
    yday,
    year,
    ymd,
    ymd_hm,
    ymd_hms,
)
from rstyle.tidyverse.modelr import (
    add_predictions,
    add_residuals,
    mae,
    mse,
    rmse,
    rsquare,
    seq_range,
)
from rstyle.tidyverse.plyr import (
    ddply,
    ldply,
    mapvalues,
    plyr_count,
    plyr_rename,
    plyr_summarise,
    revalue,
)
from rstyle.tidyverse.purrr.lists import (
    accumulate,
    compact,
    every,
    flatten,
    flatten_chr,
    flatten_dbl,
    flatten_int,
    is_empty,
    list_c,
    list_cbind,
    map_at,
    map_if,
    modify,
    modify_if,
    pluck,
    possibly,
    some,
    transpose,
)
from rstyle.tidyverse.purrr.map import (
    discard,
    imap,
    imap_chr,
    imap_dbl,
    imap_dfr,
    imap_int,
    imap_lgl,
    iwalk,
    keep,
    list_rbind,
    map2,
    map2_chr,
    map2_dbl,
    map2_df,
    map2_dfr,
    map2_int,
    map2_lgl,
    map_,
    map_chr,
    map_dbl,
    map_df,
    map_dfc,
    map_dfr,
    map_int,
    map_lgl,
    pmap,
    pmap_chr,
    pmap_dbl,
    pmap_df,
    pmap_dfr,
    pmap_int,
    pmap_lgl,
    reduce,
    set_names,
    walk,
    walk2,
)
from rstyle.tidyverse.readr.column_types import (
    col_character,
    col_date,
    col_datetime,
    col_double,
    col_factor,
    col_guess,
    col_integer,
    col_logical,
    col_number,
    col_skip,
    cols,
    parse_double,
    parse_factor,
    parse_integer,
    parse_number,
)
from rstyle.tidyverse.readr.reading import (
    locale,
    read_csv,
    read_csv2,
    read_delim,
    read_tsv,
    readr_read_table,
)
from rstyle.tidyverse.readr.specification import spec
from rstyle.tidyverse.readr.writing import write_csv, write_delim, write_tsv
from rstyle.tidyverse.resample import crossv_kfold, resample_partition
from rstyle.tidyverse.reshape2 import acast, dcast, melt
from rstyle.tidyverse.scales import (
    comma,
    cut_interval,
    cut_number,
    cut_width,
    dollar,
    number,
    percent,
    rescale,
)
from rstyle.tidyverse.stringr.editing import (
    str_c,
    str_dup,
    str_flatten,
    str_length,
    str_pad,
    str_squish,
    str_sub,
    str_to_lower,
    str_to_sentence,
    str_to_title,
    str_to_upper,
    str_trim,
    str_trunc,
    str_wrap,
    word,
)
from rstyle.tidyverse.stringr.elements import fixed, regex
from rstyle.tidyverse.stringr.matching import (
    str_count,
    str_detect,
    str_ends,
    str_extract,
    str_extract_all,
    str_match,
    str_remove,
    str_remove_all,
    str_replace,
    str_replace_all,
    str_split,
    str_split_fixed,
    str_split_i,
    str_starts,
    str_subset,
    str_which,
)
from rstyle.tidyverse.tibbles.building import (
    add_column,
    add_row,
    as_tibble,
    column_to_rownames,
    deframe,
    enframe,
    is_tibble,
    remove_rownames,
    rowid_to_column,
    rownames_to_column,
    tibble,
    tribble,
)
from rstyle.tidyverse.tibbles.printing import glimpse
from rstyle.tidyverse.tidyr.expand import complete, crossing, expand, tidyr_expand_grid
from rstyle.tidyverse.tidyr.missing import drop_na, fill, replace_na
from rstyle.tidyverse.tidyr.nest import nest, unnest
from rstyle.tidyverse.tidyr.pivot_longer import gather, pivot_longer
from rstyle.tidyverse.tidyr.pivot_wider import pivot_wider, spread
from rstyle.tidyverse.tidyr.separate import separate, unite
from rstyle.topics import declare_topic

declare_topic(__name__, "Tidyverse: dplyr", packages=["dplyr"])

__all__ = [
    "Tibble", "acast", "accumulate", "across", "add_column", "add_count", "add_predictions",
    "add_residuals", "add_row", "add_tally", "all_of", "anti_join", "any_of", "any_vars", "arrange",
    "as_tibble", "augment", "between", "bind_cols", "bind_rows", "c_across", "case_match",
    "case_when", "coalesce", "col_character", "col_date", "col_datetime", "col_double",
    "col_factor", "col_guess", "col_integer", "col_logical", "col_number", "col_skip", "cols",
    "column_to_rownames", "comma", "compact", "complete", "contains", "count", "counted",
    "cross_join", "crossing", "crossv_kfold", "cumall", "cumany", "cume_dist", "cummean",
    "cur_column", "cur_group_id", "cut_interval", "cut_number", "cut_width", "day", "dcast",
    "ddply", "deframe", "dense_rank", "desc", "discard", "distinct", "dmy", "dmy_hm", "dmy_hms",
    "do", "dollar", "drop_na", "ends_with", "enframe", "every", "everything", "excel_sheets",
    "expand", "fct_collapse", "fct_infreq", "fct_inorder", "fct_recode", "fct_relevel",
    "fct_reorder", "fct_rev", "fill", "filter_", "filter_all", "filter_at", "first", "fixed",
    "flatten", "flatten_chr", "flatten_dbl", "flatten_int", "floor_date", "full_join", "funs",
    "gather", "glance", "glimpse", "glue", "group_by", "group_by_at", "group_keys", "group_map",
    "group_modify", "group_size", "group_split", "group_vars", "hour", "if_all", "if_any",
    "if_else", "imap", "imap_chr", "imap_dbl", "imap_dfr", "imap_int", "imap_lgl", "inner_join",
    "intersect", "is_empty", "is_tibble", "iwalk", "join_by", "keep", "lag", "last", "last_col",
    "ldply", "lead", "left_join", "list_c", "list_cbind", "list_rbind", "locale", "mae", "map2",
    "map2_chr", "map2_dbl", "map2_df", "map2_dfr", "map2_int", "map2_lgl", "map_", "map_at",
    "map_chr", "map_dbl", "map_df", "map_dfc", "map_dfr", "map_if", "map_int", "map_lgl",
    "mapvalues", "matches", "mday", "mdy", "mdy_hm", "mdy_hms", "melt", "min_rank", "minute",
    "modify", "modify_if", "month", "mse", "mutate", "mutate_all", "mutate_at", "mutate_if", "n",
    "n_distinct", "n_groups", "na_if", "near", "nest", "nth", "ntile", "num_range", "number",
    "one_of", "parse_double", "parse_factor", "parse_integer", "parse_number", "percent",
    "percent_rank", "pick", "pivot_longer", "pivot_wider", "pluck", "plyr_count", "plyr_rename",
    "plyr_summarise", "pmap", "pmap_chr", "pmap_dbl", "pmap_df", "pmap_dfr", "pmap_int", "pmap_lgl",
    "possibly", "pull", "quarter", "read_csv", "read_csv2", "read_delim", "read_excel", "read_tsv",
    "read_xls", "read_xlsx", "readr_read_table", "recode", "recode_factor", "reduce", "reframe",
    "regex", "relocate", "remove_rownames", "rename", "rename_all", "rename_at", "rename_with",
    "replace_na", "resample_partition", "rescale", "revalue", "right_join", "rmse", "row_number",
    "rowid_to_column", "rownames_to_column", "rowwise", "rsquare", "sample_frac", "sample_n",
    "select", "select_at", "select_if", "semi_join", "separate", "seq_range", "set_names",
    "setdiff", "slice_", "slice_head", "slice_max", "slice_min", "slice_sample", "slice_tail",
    "some", "spec", "spread", "starts_with", "str_c", "str_count", "str_detect", "str_dup",
    "str_ends", "str_extract", "str_extract_all", "str_flatten", "str_glue", "str_length",
    "str_match", "str_pad", "str_remove", "str_remove_all", "str_replace", "str_replace_all",
    "str_split", "str_split_fixed", "str_split_i", "str_squish", "str_starts", "str_sub",
    "str_subset", "str_to_lower", "str_to_sentence", "str_to_title", "str_to_upper", "str_trim",
    "str_trunc", "str_which", "str_wrap", "summarise", "summarise_all", "summarise_at",
    "summarise_if", "summarize", "summarize_all", "summarize_at", "summarize_if", "tally", "tibble",
    "tidy", "tidyr_expand_grid", "top_n", "transmute", "transpose", "tribble", "ungroup", "union",
    "union_all", "unite", "unnest", "vars_", "walk", "walk2", "wday", "week", "where", "word",
    "write_csv", "write_delim", "write_tsv", "yday", "year", "ymd", "ymd_hm", "ymd_hms",
]  # fmt: skip
