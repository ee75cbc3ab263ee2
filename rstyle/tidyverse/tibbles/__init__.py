"""The tibble: its class, its constructors and its printout."""
