"""Times rstyle beside R and the Python peers that are installed. Run `python -m benchmarks`."""
