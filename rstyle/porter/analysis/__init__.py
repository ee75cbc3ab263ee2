"""What the script means: its shorthands, its variables, and what is known of their values."""
