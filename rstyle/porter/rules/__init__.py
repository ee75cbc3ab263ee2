"""How each kind of R becomes Python."""
