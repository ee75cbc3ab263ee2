"""Facts about R that rstyle's own functions cannot tell, as the scripts in tools/ record them."""
