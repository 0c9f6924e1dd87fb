"""Classifier classifiers. Nothing here knows matplotlib."""
