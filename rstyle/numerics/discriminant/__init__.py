"""Linear and quadratic discriminant analysis (Ripley 1996, chapters 2 and 3)."""
