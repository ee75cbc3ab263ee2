# Runs the cases in the file named on the command line, as R's prompt would.
# Prints R's version, then for each statement \036, its output, and \037 before each signal.
local({
  attach_all <- function(packages) {
    for (package in packages) {
      suppressWarnings(suppressMessages(require(package, character.only = TRUE, quietly = TRUE)))
    }
  }
  # Any case may use these, or their data. Others are attached case by case, lest they mask.
  attach_all(c("MASS", "class", "rpart", "ISLR", "e1071", "mvtnorm", "ROSE", "boot", "nnet"))
  options(useFancyQuotes = FALSE, width = 80, device = function(...) pdf(NULL))
  if (!identical(sort(c("B", "b", "a")), c("a", "b", "B"))) stop("R needs the en_US.UTF-8 locale")
  first_options <- options()
  first_search <- search()

  reset_session <- function(packages) {
    rm(list = ls(globalenv(), all.names = TRUE), envir = globalenv())
    for (name in setdiff(search(), first_search)) detach(name, character.only = TRUE, force = TRUE)
    attach_all(packages)
    options(first_options)
    graphics.off()
    set.seed(99, "Mersenne-Twister", "Inversion", "Rejection")
  }

  run_statement <- function(code) {
    signals <- character()
    note <- function(kind, condition) {
      message <- trimws(gsub("\\s+", " ", conditionMessage(condition)))
      signals <<- union(signals, paste0("\037!", kind, ": ", message))
    }
    cat("\036")
    tryCatch(
      withCallingHandlers(
        for (expression in parse(text = code, keep.source = FALSE)) {
          result <- withVisible(eval(expression, globalenv()))
          if (result$visible) print(result$value)
        },
        warning = function(condition) {
          note("warning", condition)
          invokeRestart("muffleWarning")
        },
        message = function(condition) invokeRestart("muffleMessage")
      ),
      error = function(condition) note("error", condition)
    )
    cat(signals, sep = "")
  }

  cat(R.version.string)
  text <- paste(readLines(commandArgs(TRUE), encoding = "UTF-8", warn = FALSE), collapse = "\n")
  for (case in strsplit(strsplit(text, "\035")[[1]], "\036")) {
    reset_session(strsplit(case[1], " ")[[1]])
    for (code in case[-1]) run_statement(code)
  }
})
