"""Risk sets, and the curves, tests and partial likelihoods that are sums over them."""
