"""tidyr's functions for reshaping and cleaning."""
