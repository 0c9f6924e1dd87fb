"""A table's rows with all that a plot uses of them: values, names, colours, sizes and places."""
