# Runs a script as Rscript would, but carries on after an error, and marks where each
# statement's output ends. Arguments: the script, the mark, the first seed.
local(envir = new.env(parent = baseenv()), {
  arguments <- commandArgs(trailingOnly = TRUE)
  mark <- arguments[2]
  options(useFancyQuotes = FALSE, device = function(...) grDevices::pdf(NULL))
  # Nobody is there to close an editor or to read a help page.
  options(editor = function(name, ...) name, pager = function(...) NULL)
  set.seed(as.integer(arguments[3]))
  stream <- function() get0(".Random.seed", globalenv())
  for (statement in parse(arguments[1], keep.source = FALSE, encoding = "UTF-8")) {
    before <- stream()
    error <- tryCatch({
      result <- withVisible(eval(statement, globalenv()))
      if (result$visible) eval(quote(base::print(x)), list(x = result$value), globalenv())
      ""
    }, error = function(condition) paste("Error:", conditionMessage(condition)))
    cat(mark, error, mark, !identical(before, stream()), mark, sep = "")
  }
})
