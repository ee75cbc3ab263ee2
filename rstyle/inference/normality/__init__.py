"""Tests of normality."""
