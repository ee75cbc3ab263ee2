"""Arrays in, arrays out: the algorithms, free of names, NA and printing."""
