"""Seeded random cases: each module's `generate(rng)` returns (R, Python) pairs of statements."""
