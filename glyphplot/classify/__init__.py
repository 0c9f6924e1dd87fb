"""Classifiers and their validation. Nothing here knows matplotlib."""
