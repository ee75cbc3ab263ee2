"""Pictures of a tree and of its cross-validation."""
