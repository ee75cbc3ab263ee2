"""Penalised regression splines: their bases, their fit and the choice of their smoothness."""
