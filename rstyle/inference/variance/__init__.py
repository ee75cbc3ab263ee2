"""Tests of equal variances."""
