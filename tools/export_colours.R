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

# Each ramp runs from its dark end to its light one: two hues, chromas, luminances and powers, and
# the greatest chroma. A diverging palette has two ramps, and a qualitative one only its hues.
either <- function(x, y) if (is.na(x)) y else x
ramps <- function(p) with(p, switch(substr(type, 1, 11),
  "Qualitative" = c(h1, h2, c1, l1),
  "Sequential " = c(h1, either(h2, h1), c1, either(c2, 0), l1, l2, p1, either(p2, p1), cmax),
  "Diverging" = sapply(c(h1, h2), function(h) c(h, h, c1, 0, l1, l2, p1, either(p2, p1), cmax)),
  c(h1, either(h2, h1), c1, either(c2, 0), l1, l2, p1, either(p2, p1), cmax1,
    h3, either(h2, h3), either(c3, c1), either(c2, 0), either(l3, l1), l2, either(p3, p1),
    either(p4, either(p2, p1)), cmax2)))
lines <- lapply(list(colorspace::hcl_palettes(), colorspace::divergingx_palettes()), function(all) {
  all <- transform(as.data.frame(all), type = as.character(type))
  vapply(rownames(all), function(name) {
    paste(c(gsub("[^a-z0-9]", "", tolower(name)), ramps(all[name, ])), collapse = " ")
  }, "")
})
writeLines(c(
  "# The palettes of Zeileis and others (2020), colorspace, Journal of Statistical Software 96(1).",
  "# The parameters are those of the colorspace package, under the BSD 3-clause licence.",
  gsub("NA", "nan", unlist(lines))
), file.path(folder, "hcl.txt"))
