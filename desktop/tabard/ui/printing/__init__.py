"""Exporting, printing and the live preview."""
