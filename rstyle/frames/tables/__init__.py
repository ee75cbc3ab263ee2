"""Contingency tables: counting, margins, flat printing and the test of independence."""
