"""Asking a plot about its rows: hovering in a window, and a page for the browser."""
