"""The page around a plot: dividing it, drawing it and saving it."""
