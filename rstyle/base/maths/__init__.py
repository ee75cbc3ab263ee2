"""Mathematical functions, totals and running totals."""
