"""The recursions and smoothers behind the models of time series."""
