"""k-means: Hartigan and Wong's, Lloyd's and MacQueen's algorithms."""
