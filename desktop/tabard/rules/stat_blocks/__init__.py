"""Stat blocks: creatures as text in a rulebook's layout, read and written."""
