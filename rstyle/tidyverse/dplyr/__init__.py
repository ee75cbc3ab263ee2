"""dplyr's verbs, and the functions of vectors that are used inside them."""
