"""What the tree learners share: sorted columns, and the routing of rows through their trees."""
