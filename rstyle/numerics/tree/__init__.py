"""Trees that are split by deviance, after Clark and Pregibon and after Ripley, on plain arrays."""
