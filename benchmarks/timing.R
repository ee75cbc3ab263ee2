# Times each of the R statements in FOLDER/work.json on the frame `d`, as timing.py does in Python.
suppressMessages(for (p in c("MASS", "class", "rpart", "e1071", "boot", "nnet")) {
  library(p, character.only = TRUE)
})
options(warn = -1, useFancyQuotes = FALSE)
setwd(commandArgs(TRUE))
.layout <- jsonlite::read_json("layout.json")
.work <- jsonlite::read_json("work.json")

.cells <- file("cells", "rb")
d <- list2DF(lapply(.layout$columns, function(column) {
  x <- readBin(.cells, "double", .layout$rows)
  if (is.null(column$levels)) return(x)
  x <- structure(as.integer(x), levels = unlist(column$levels), class = "factor")
  if (column$text) as.character(x) else x
}))
close(.cells)
invisible(eval(parse(text = .work$setup)))

# Loading a package is not part of the work.
.text <- unlist(.work$statements)
for (p in unlist(regmatches(.text, gregexpr("\\w+(?=::)|(?<=library\\()\\w+", .text, perl = TRUE)))) {
  suppressMessages(loadNamespace(p))
}

.digest <- function(x) {
  if (is.list(x)) return(sum(vapply(x, .digest, 0)))
  if (is.character(x)) return(sum(nchar(gsub("\\s", "", x)), na.rm = TRUE))
  x <- abs(as.numeric(x))
  sum(x * (1 + seq_along(x) %% 3), na.rm = TRUE)
}

.measure <- function(code) {
  run <- compiler::cmpfun(eval(parse(text = paste("function() {", code, "}"))))
  timed <- function(calls) {
    set.seed(1)
    start <- Sys.time()
    for (i in seq_len(calls)) run()
    as.numeric(Sys.time() - start, units = "secs") / calls
  }
  set.seed(1)
  start <- Sys.time()
  answer <- run()
  first <- as.numeric(Sys.time() - start, units = "secs")
  calls <- ceiling(.work$least_seconds / max(first, 1e-5))
  rounds <- min(.work$rounds, floor(.work$most_seconds / first))
  list(seconds = min(first, vapply(seq_len(rounds), function(i) timed(calls), 0)),
       digest = .digest(answer))
}

jsonlite::write_json(lapply(.work$statements, .measure), "found.json", auto_unbox = TRUE, digits = NA)
