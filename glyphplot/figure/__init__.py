"""Whole figures: the options, the arrangement, the key and saving."""
