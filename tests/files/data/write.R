# Writes the R data files that test_r_data.py reads. Run it in this folder.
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
