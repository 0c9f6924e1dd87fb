"""Classifier hooks. Nothing here knows matplotlib."""
