# Reads requests as JSON, and writes the formals of each function or of its methods.
requests <- jsonlite::fromJSON(file("stdin"), simplifyDataFrame = FALSE)
standard <- c("base", "stats", "utils", "graphics", "grDevices", "methods", "tools")
usual <- c("default", "formula", "data.frame", "matrix", "table", "factor", "character", "Date")
loads <- function(package) suppressMessages(requireNamespace(package, quietly = TRUE))
absent <- Filter(Negate(loads), unique(unlist(lapply(requests, `[[`, "packages"))))
if (length(absent)) message("Not installed, so not compared: ", toString(absent))

signature <- function(f) {
  given <- formals(args(f))
  defaults <- vapply(given, function(value) deparse1(value), "")
  I(paste0(names(given), ifelse(nzchar(defaults), " = ", ""), defaults))
}
method <- function(name, class, home) {
  tryCatch(getS3method(name, class, envir = home), error = function(e) NULL)
}
candidates <- function(request) {
  name <- request$name
  exports <- function(package) loads(package) && name %in% getNamespaceExports(package)
  package <- Find(exports, c(unlist(request$packages), standard))
  if (is.null(package)) return(NULL)
  f <- getExportedValue(package, name)
  if (!is.function(f) || is.null(args(f))) return(NULL)
  home <- if (is.primitive(f)) baseenv() else environment(f)
  classes <- unlist(request$classes)
  if (!length(classes)) {
    own <- if (package != "base") getNamespaceInfo(package, "S3methods")
    classes <- unique(c(usual, unlist(own[own[, 1] == name, 2])))
  }
  is_generic <- is.primitive(f) || "UseMethod" %in% all.names(body(f))
  found <- if (is_generic) Filter(length, sapply(classes, method, name = name, home = home, simplify = FALSE))
  if (length(request$classes)) found <- head(found, 1)
  else if (!length(found) || is.primitive(f)) found <- c(list(itself = f), found)
  lapply(found, signature)
}
cat(jsonlite::toJSON(lapply(requests, candidates), null = "null"))
