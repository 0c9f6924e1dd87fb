"""What can be found in a table: its groups, its odd rows and its like ones, and words for them."""
