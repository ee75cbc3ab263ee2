"""readr's readers and writers, on the parser that base R's use."""
