"""Friedman's stochastic gradient boosting on plain arrays, drawing what R's gbm draws.

Splits that tie on paper are told apart by rounding, so every sum runs in a fixed order.
"""
