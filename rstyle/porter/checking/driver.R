# Runs a script as Rscript would, but carries on after an error, and marks where each
# statement's output ends. Arguments: the script, the mark, the first seed.
local(envir = new.env(parent = baseenv()), {
  arguments <- commandArgs(trailingOnly = TRUE)
  mark <- arguments[2]
  options(useFancyQuotes = FALSE, device = function(...) grDevices::pdf(NULL))
  # Nobody is there to close an editor or to read a help page, and a check installs nothing.
  options(pager = function(...) NULL)
  nothing <- function(...) invisible()
  attach(list(edit = function(name, ...) name, fix = nothing, View = nothing,
              install.packages = nothing), name = "rstyle check", warn.conflicts = FALSE)
  set.seed(as.integer(arguments[3]))
  stream <- function() get0(".Random.seed", globalenv())
  for (statement in parse(arguments[1], keep.source = FALSE, encoding = "UTF-8")) {
    before <- stream()
    error <- tryCatch({
      result <- withVisible(eval(statement, globalenv()))
      is_shown <- result$visible && !inherits(result$value, c("help_files_with_topic", "hsearch"))
      if (is_shown) eval(quote(base::print(x)), list(x = result$value), globalenv())
      ""
    }, error = function(condition) paste("Error:", conditionMessage(condition)))
    # After rm(list = ls(all = TRUE)) R would take a new seed from the clock.
    if (is.null(stream())) assign(".Random.seed", before, globalenv())
    # The marks go to the console even if the script has diverted its output.
    cat(mark, error, mark, !identical(before, stream()), mark, sep = "", file = getConnection(1))
  }
})
