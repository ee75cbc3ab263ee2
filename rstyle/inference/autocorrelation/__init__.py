"""The autocorrelations of a series."""
