# Writes each bundled data set to standard output as one line of JSON; see bundle_datasets.py.
# The one argument is the path of the airfoil file.

# What a frame says of itself beyond its cells: further classes and attributes, and any time spans.
notes <- function(x) {
  others <- attributes(x)[setdiff(names(attributes(x)), c("names", "row.names", "class"))]
  Filter(length, list(
    classes = I(setdiff(class(x), "data.frame")),
    attributes = lapply(others, function(a) if (is.language(a)) list(formula = deparse(a)) else a),
    times = Filter(length, lapply(x, function(column) tsp(column)[1:2]))))
}

describe <- function(x) {
  if (is.data.frame(x)) {
    labels <- if (.row_names_info(x) > 0) I(row.names(x))
    list(type = "frame", items = lapply(x, describe), row_names = labels, notes = notes(x))
  } else if (is.list(x)) {
    list(type = "list", items = lapply(x, describe))
  } else if (is.factor(x)) {
    list(type = "factor", values = I(as.integer(x)), levels = I(levels(x)), ordered = is.ordered(x))
  } else if (is.array(x)) {
    labels <- lapply(unname(dimnames(x)), function(along) if (length(along)) I(along))
    axes <- if (length(names(dimnames(x)))) I(names(dimnames(x)))
    list(type = if (is.table(x)) "table" else "matrix", cells = describe(as.vector(x)),
         dim = I(dim(x)), dimnames = labels, axes = axes)
  } else {
    list(type = if (inherits(x, "Date")) "date" else typeof(x), values = I(as.vector(x)),
         names = if (length(names(x))) I(names(x)))
  }
}

export <- function(name, package, x, title, file = name) {
  value <- if (!inherits(x, c("ts", "dist"))) describe(x)
  entry <- list(name = name, package = package, file = file, title = title, value = value)
  cat(jsonlite::toJSON(entry, auto_unbox = TRUE, digits = I(17), na = "null", null = "null"), "\n")
}

fetch <- function(name, package, file = name) {
  loaded <- new.env()
  data(list = file, package = package, envir = loaded)
  loaded[[name]]
}

for (package in c("datasets", "MASS", "rpart", "ISLR")) {
  index <- data(package = package)$results
  for (row in seq_len(nrow(index))) {
    # An item is "name", or "name (file)" where one file holds several.
    words <- strsplit(index[row, "Item"], "[ ()]+")[[1]]
    file <- words[length(words)]
    export(words[1], package, fetch(words[1], package, file), index[[row, "Title"]], file)
  }
}

passengers <- subset(fetch("titanic_train", "titanic"), !is.na(Age))
export("titanic", "titanic", title = "Titanic passengers of known age", with(passengers, data.frame(
  Survived = factor(Survived, levels = 1:0), Pclass, Sex = factor(Sex), Age)))

export("emails_full", "kernlab", title = "Runs of capitals in spam and other e-mail", with(
  fetch("spam", "kernlab"),
  data.frame(avg_capital_seq = capitalAve, spam = factor(as.integer(type == "spam"), levels = 1:0))))

export("airfoil", "UCI", title = "Airfoil self-noise in a wind tunnel", read.table(
  commandArgs(trailingOnly = TRUE),
  col.names = c("freq", "angle", "ch_length", "velocity", "thickness", "dec")))
