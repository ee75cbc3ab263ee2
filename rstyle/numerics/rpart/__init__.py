"""Classification and regression trees on plain arrays, after Breiman et al. and rpart's manual.

Splits that tie on paper are told apart by rounding, so every sum here runs in a fixed order, one
term after another. Reordering one changes which tree grows.
"""
