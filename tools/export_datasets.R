# Writes each bundled data set to standard output as one line of JSON; see bundle_datasets.py.
# The one argument is the path of the airfoil file.

without_code <- function(x) {
  if (is.language(x)) list(formula = deparse(x)) else if (is.list(x)) lapply(x, without_code) else x
}

# What a frame says of itself beyond its cells: further classes and attributes, and any time spans.
notes <- function(x) {
  others <- attributes(x)[setdiff(names(attributes(x)),
    c("names", "row.names", "class", "spec", "problems", "na.action", "FUN"))]
  Filter(length, list(
    classes = I(setdiff(class(x), "data.frame")),
    attributes = lapply(others, without_code),
    text_row_names = if (is.character(attr(x, "row.names")) && .row_names_info(x) > 0 &&
                         all(grepl("^[0-9]+$", row.names(x)))) TRUE,
    times = Filter(length, lapply(x, function(column) tsp(column)[1:2]))))
}

# A frame with a matrix or a list for a column is stored as the list of its columns.
describe <- function(x) {
  if (is.ts(x)) {
    cells <- if (is.matrix(x)) matrix(x, nrow(x), dimnames = dimnames(x)) else as.vector(x)
    list(type = "ts", cells = describe(cells), start = tsp(x)[1], frequency = tsp(x)[3])
  } else if (inherits(x, "dist")) {
    list(type = "dist", cells = describe(as.vector(x)), labels = I(labels(x)))
  } else if (is.data.frame(x) && !any(sapply(x, is.matrix), sapply(x, is.list))) {
    labels <- if (.row_names_info(x) > 0) I(row.names(x))
    columns <- lapply(x, function(column) if (is.array(column) || is.ts(column)) as.vector(column) else column)
    frame <- list(type = "frame", items = unname(lapply(columns, describe)), names = I(names(x)),
                  row_names = labels, notes = notes(x))
    frame$omitted <- if (length(attr(x, "na.action"))) describe(attr(x, "na.action"))
    frame
  } else if (is.list(x)) {
    listed <- list(type = "list", items = unname(lapply(x, describe)),
                   names = if (length(names(x))) I(names(x)))
    listed$tibble <- if (inherits(x, "tbl_df")) TRUE
    listed
  } else if (is.factor(x)) {
    list(type = "factor", values = I(as.integer(x)), levels = I(levels(x)), ordered = is.ordered(x))
  } else if (is.array(x)) {
    labels <- lapply(unname(dimnames(x)), function(along) if (length(along)) I(along))
    axes <- if (length(names(dimnames(x)))) I(names(dimnames(x)))
    list(type = if (is.table(x)) "table" else "matrix", cells = describe(as.vector(x)),
         dim = I(dim(x)), dimnames = labels, axes = axes)
  } else {
    stopifnot(!any(is.infinite(x)))  # JSON has no word for it.
    list(type = if (inherits(x, "Date")) "date" else typeof(x), values = I(as.vector(x)),
         names = if (length(names(x))) I(names(x)))
  }
}

export <- function(name, package, x, title, file = name) {
  value <- if (!inherits(x, c("ratetable", "boot"))) describe(x)
  entry <- list(name = name, package = package, file = file, title = title, value = value)
  cat(jsonlite::toJSON(entry, auto_unbox = TRUE, digits = I(17), na = "null", null = "null"), "\n")
}

fetch <- function(name, package, file = name) {
  loaded <- new.env()
  data(list = file, package = package, envir = loaded)
  loaded[[name]]
}

export_package <- function(package, only = NULL, except = NULL) {
  index <- data(package = package)$results
  for (row in seq_len(nrow(index))) {
    # An item is "name", or "name (file)" where one file holds several.
    words <- strsplit(index[row, "Item"], "[ ()]+")[[1]]
    name <- words[1]
    file <- words[length(words)]
    if ((is.null(only) || name %in% only) && !name %in% except) {
      export(name, package, fetch(name, package, file), index[[row, "Title"]], file)
    }
  }
}

# Where packages share a name, the first in this file has it by default.
for (package in c("datasets", "MASS", "rpart", "ISLR")) export_package(package)

passengers <- subset(fetch("titanic_train", "titanic"), !is.na(Age))
export("titanic", "titanic", title = "Titanic passengers of known age", with(passengers, data.frame(
  Survived = factor(Survived, levels = 1:0), Pclass, Sex = factor(Sex), Age)))

export("emails_full", "kernlab", title = "Runs of capitals in spam and other e-mail", with(
  fetch("spam", "kernlab"),
  data.frame(avg_capital_seq = capitalAve, spam = factor(as.integer(type == "spam"), levels = 1:0))))

export("airfoil", "UCI", title = "Airfoil self-noise in a wind tunnel", read.table(
  commandArgs(trailingOnly = TRUE),
  col.names = c("freq", "angle", "ch_length", "velocity", "thickness", "dec")))

for (package in c("ISLR2", "ggplot2", "dplyr", "tidyr")) export_package(package)
export_package("survival", except = c("nafld1", "nafld2", "nafld3"))
for (package in c("boot", "cluster", "gam", "pROC", "ROCR", "randomForest")) export_package(package)
export_package("pls", except = "mayonnaise")
export_package("glmnet", only = c("QuickStartExample", "BinomialExample"))
export_package("caret", only = c(
  "GermanCredit", "Sacramento", "cars", "scat", "segmentationData", "bbbDescr", "logBBB",
  "fattyAcids", "oilType"))
export_package("carData", except = c("GSSvocab", "MplsStops", "Vocab"))
export_package("titanic", only = c("titanic_train", "titanic_test"))
export_package("kernlab", only = c("spam", "promotergene", "spirals"))
export_package("faraway")
export_package("mlbench", except = c("DNA", "Satellite", "Shuttle"))
export_package("lattice", only = c("barley", "environmental", "ethanol", "singer"))
export_package("quantreg", only = "engel")
export_package("lme4", except = c("InstEval", "VerbAgg"))
export_package("palmerpenguins")
export_package("rpart.plot")
export_package("factoextra")
export_package("psych", only = c(
  "bfi", "sat.act", "Harman.5", "Harman.8", "Harman.Burt", "Harman.Holzinger", "Harman.political",
  "Holzinger", "Holzinger.9", "Thurstone", "Thurstone.33"))
export_package("nlme", only = c(
  "BodyWeight", "ergoStool", "Machines", "MathAchieve", "MathAchSchool", "Oats", "Orthodont",
  "Ovary", "Oxboys", "Pixel", "Rail"))
export_package("modelr", except = "heights")
