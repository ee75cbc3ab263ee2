"""k nearest neighbours: who votes, by R's rules for ties, and who wins."""
