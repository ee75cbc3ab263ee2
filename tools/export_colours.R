# Writes the colour tables that rstyle bundles. From the repository's root:
#   Rscript tools/export_colours.R
folder <- "rstyle/graphics/colours"

codes <- rgb(t(col2rgb(colors())), maxColorValue = 255)
writeLines(c(
  "# The X11 colour names, with the values and in the order that R gives them.",
  paste(colors(), codes)
), file.path(folder, "names.txt"))

schemes <- RColorBrewer::brewer.pal.info
lines <- lapply(rownames(schemes), function(name) {
  most <- schemes[name, "maxcolors"]
  # A qualitative scheme's smaller sizes are the start of its largest.
  sizes <- if (schemes[name, "category"] == "qual") most else 3:most
  vapply(sizes, function(n) paste(c(name, RColorBrewer::brewer.pal(n, name)), collapse = " "), "")
})
writeLines(c(
  "# This product includes color specifications and designs developed by Cynthia Brewer",
  "# (http://colorbrewer.org/). Copyright 2002 Cynthia Brewer, Mark Harrower and The Pennsylvania",
  "# State University, under the Apache License, Version 2.0.",
  unlist(lines)
), file.path(folder, "brewer.txt"))
