"""Tests of means and of shifts in location."""
