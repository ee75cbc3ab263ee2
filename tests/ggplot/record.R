# Writes, as JSON, what ggplot2 makes of the plots in a file.
# Given a folder too, it draws them there.
suppressMessages(library(ggplot2))
arguments <- commandArgs(TRUE)
pdf(NULL)
kept <- c("PANEL", "x", "y", "xmin", "xmax", "ymin", "ymax", "lower", "middle", "upper",
          "xintercept", "yintercept", "intercept", "slope", "colour", "fill", "label")

as_recorded <- function(values, name) {
  if (name %in% c("colour", "fill")) ifelse(is.na(values), NA, rgb(t(col2rgb(values)), maxColorValue = 255))
  else if (name == "label") as.character(values)
  else as.numeric(values)
}

paragraphs <- strsplit(paste(readLines(arguments[1]), collapse = "\n"), "\n\n# ")[[1]][-1]
for (paragraph in paragraphs) {
  name <- sub("\n.*", "", paragraph)
  plot <- eval(parse(text = paste("#", paragraph)), new.env())
  layers <- lapply(ggplot_build(plot)$data, function(layer) {
    columns <- intersect(kept, names(layer))
    Map(as_recorded, layer[columns], columns)
  })
  titles <- get_labs(plot)[c("x", "y", "colour", "fill")]
  found <- list(name = jsonlite::unbox(name), titles = Filter(length, titles), layers = layers)
  cat(jsonlite::toJSON(found, digits = I(8), na = "null"), "\n", sep = "")
  if (length(arguments) > 1) ggsave(file.path(arguments[2], paste0(name, ".png")), plot, width = 4, height = 3, dpi = 80)
}
