"""dplyr, tidyr, tibble, readr, purrr and broom, and a little of stringr and forcats.

Some of these names are base R's too, so `from rstyle import *` does not bring them.
"""

from rstyle.files import excel_sheets, read_excel, read_xls, read_xlsx
from rstyle.tidyverse.broom import augment, glance, tidy
from rstyle.tidyverse.core.across import across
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
    c_across,
    cur_column,
    cur_group_id,
    if_all,
    if_any,
    n,
    pick,
    vars_,
)
from rstyle.tidyverse.dplyr.filter import arrange, distinct, filter_
from rstyle.tidyverse.dplyr.group_by import (
    group_by,
    group_keys,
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
    group_by_at,
    mutate_all,
    mutate_at,
    mutate_if,
    rename_all,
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
from rstyle.tidyverse.dplyr.sets import intersect, setdiff, union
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
from rstyle.tidyverse.purrr import (
    discard,
    imap,
    imap_chr,
    imap_dbl,
    imap_int,
    imap_lgl,
    keep,
    list_rbind,
    map2,
    map2_chr,
    map2_dbl,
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
    pmap_int,
    pmap_lgl,
    reduce,
    set_names,
    walk,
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
    parse_number,
)
from rstyle.tidyverse.readr.reading import locale, read_csv, read_csv2, read_delim, read_tsv
from rstyle.tidyverse.readr.writing import write_csv, write_delim, write_tsv
from rstyle.tidyverse.stringr import (
    str_c,
    str_count,
    str_detect,
    str_extract,
    str_length,
    str_remove,
    str_remove_all,
    str_replace,
    str_replace_all,
    str_squish,
    str_sub,
    str_to_lower,
    str_to_title,
    str_to_upper,
    str_trim,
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
from rstyle.tidyverse.tidyr.missing import drop_na, fill, replace_na
from rstyle.tidyverse.tidyr.pivot_longer import gather, pivot_longer
from rstyle.tidyverse.tidyr.pivot_wider import pivot_wider, spread
from rstyle.tidyverse.tidyr.separate import separate, unite
from rstyle.topics import declare_topic

declare_topic(__name__, "Tidyverse: dplyr", packages=["dplyr"])

__all__ = [
    "Tibble", "across", "add_column", "add_count", "add_row", "add_tally", "all_of", "anti_join",
    "any_of", "arrange", "as_tibble", "augment", "between", "bind_cols", "bind_rows", "c_across",
    "case_match", "case_when", "coalesce", "col_character", "col_date", "col_datetime",
    "col_double", "col_factor", "col_guess", "col_integer", "col_logical", "col_number", "col_skip",
    "cols", "column_to_rownames", "contains", "count", "cross_join", "cumall", "cumany",
    "cume_dist", "cummean", "cur_column", "cur_group_id", "deframe", "dense_rank", "desc",
    "discard", "distinct", "drop_na", "ends_with", "enframe", "everything", "excel_sheets",
    "fct_collapse", "fct_infreq", "fct_inorder", "fct_recode", "fct_relevel", "fct_reorder",
    "fct_rev", "fill", "filter_", "first", "full_join", "gather", "glance", "glimpse", "group_by",
    "group_by_at", "group_keys", "group_split", "group_vars", "if_all", "if_any", "if_else", "imap",
    "imap_chr", "imap_dbl", "imap_int", "imap_lgl", "inner_join", "intersect", "is_tibble",
    "join_by", "keep", "lag", "last", "last_col", "lead", "left_join", "list_rbind", "locale",
    "map2", "map2_chr", "map2_dbl", "map2_int", "map2_lgl", "map_", "map_chr", "map_dbl", "map_df",
    "map_dfc", "map_dfr", "map_int", "map_lgl", "matches", "min_rank", "mutate", "mutate_all",
    "mutate_at", "mutate_if", "n", "n_distinct", "n_groups", "na_if", "near", "nth", "ntile",
    "num_range", "one_of", "parse_number", "percent_rank", "pick", "pivot_longer", "pivot_wider",
    "pmap", "pmap_chr", "pmap_dbl", "pmap_int", "pmap_lgl", "pull", "read_csv", "read_csv2",
    "read_delim", "read_excel", "read_tsv", "read_xls", "read_xlsx", "recode", "recode_factor",
    "reduce", "reframe", "relocate", "remove_rownames", "rename", "rename_all", "rename_with",
    "replace_na", "right_join", "row_number", "rowid_to_column", "rownames_to_column", "rowwise",
    "sample_frac", "sample_n", "select", "select_if", "semi_join", "separate", "set_names",
    "setdiff", "slice_", "slice_head", "slice_max", "slice_min", "slice_sample", "slice_tail",
    "spread", "starts_with", "str_c", "str_count", "str_detect", "str_extract", "str_length",
    "str_remove", "str_remove_all", "str_replace", "str_replace_all", "str_squish", "str_sub",
    "str_to_lower", "str_to_title", "str_to_upper", "str_trim", "summarise", "summarise_all",
    "summarise_at", "summarise_if", "summarize", "summarize_all", "summarize_at", "summarize_if",
    "tally", "tibble", "tidy", "top_n", "transmute", "tribble", "ungroup", "union", "unite",
    "vars_", "walk", "where", "write_csv", "write_delim", "write_tsv",
]  # fmt: skip
