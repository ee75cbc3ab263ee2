"""Numbers and arrays to R's text: the one formatter that every report uses."""
