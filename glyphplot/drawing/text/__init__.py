"""Measuring, wrapping, placing and drawing text."""
