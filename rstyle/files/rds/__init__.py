"""R's own data files: .rds and .RData."""
