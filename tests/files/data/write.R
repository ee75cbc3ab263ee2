# Writes the R data files that test_rds.py reads. Run it in this folder.
people <- data.frame(
  age = c(31L, NA, 4L), height = c(1.8, NaN, NA), member = c(TRUE, FALSE, NA),
  name = c("Zo\u00eb", NA, iconv("Jos\u00e9", "UTF-8", "latin1")),
  size = factor(c("S", NA, "L"), levels = c("S", "M", "L"), ordered = TRUE),
  born = as.Date(c("1993-02-01", NA, "2020-12-31")),
  seen = as.POSIXct(c("2024-07-01 09:30:00", NA, "2024-01-01 00:00:00"), tz = "Europe/Paris"))
saveRDS(people, "people.rds")

some.rows <- people[c(3, 1), 1:2]
named.rows <- data.frame(id = 1:2, row.names = c("a", "b"))
counts <- table(sex = c("f", "m", "f"), pet = c("cat", "cat", "dog"))
grid <- matrix(1:6, 2, dimnames = list(NULL, c("x", "y", "z")))
nested <- list(weights = c(a = 0.5, b = 2), inner = list("text", NULL))
helper <- function(x) x
save(some.rows, named.rows, counts, grid, nested, helper, file = "workspace.RData", compress = "xz")

# Objects that are easy to misread, beside others that have no counterpart.
descending <- 5:1
wide_range <- (2^31 + 1):(2^31 - 1)
number_text <- as.character(c(100000L, 7L, NA))
double_text <- as.character(c(1e5, 1 / 3, NA, NaN))
sorted <- sort(c(b = 2.5, a = 1))
with_contrasts <- data.frame(g = factor(c("a", "b", "c")), y = c(1, 2, 6))
contrasts(with_contrasts$g) <- contr.sum(3)
ids <- structure(readBin(as.raw(c(0x10, 0, 0, 0, 0, 0, 0, 1, 0x80, rep(0, 7))), "double", 2,
                         endian = "big"), class = "integer64")
offset_zone <- as.POSIXct("2024-07-01 12:00:00", tz = "GMT+2")
far_off <- .POSIXct(c(0.25, Inf), "UTC")
latin1_byte <- c("plain", "caf\xe9")
escapes <- c("a b\n\\?", "", NA)
bytes <- as.raw(1:3)
roots <- sqrt(as.complex(-1))
fit <- glm(am ~ wt, binomial, mtcars[1:8, ])
compiled <- compiler::cmpfun(function(x) for (i in x) print(-i + 1))
period <- lubridate::hm("10:30")
months <- structure(2024.5, class = "yearmon")
clock <- as.POSIXlt("2024-07-01", tz = "UTC")
deep <- Reduce(function(a, b) call("+", a, b), 1:3000)
last <- "reached"
awkward <- c(
  "descending", "wide_range", "number_text", "double_text", "sorted", "with_contrasts", "ids",
  "offset_zone", "far_off", "latin1_byte", "escapes", "bytes", "roots", "fit", "compiled", "period",
  "months", "clock", "deep", "last")
save(list = awkward, file = "awkward.RData", compress = "xz")
save(list = awkward, file = "awkward_ascii.RData", ascii = TRUE, compress = "xz")
saveRDS(addNA(factor(c("NA", "EU", NA))), "na_level.rds", compress = "zstd")
saveRDS(list(c(1.5, NA, NaN), c(1L, NA), c("a", "Zo\u00eb", NA), c(TRUE, NA), NULL), "plain.rds")

set.seed(1)
invisible(runif(700))
save(.Random.seed, file = "stream.RData")
cat(sample(1000, 3), "\n") # test_rds.py expects these
