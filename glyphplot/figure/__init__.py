"""The steps of a plot in order, the page around it, and saving."""
