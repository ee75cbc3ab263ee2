"""The arithmetic of smoothing splines, local regression and additive models."""
