"""The forecast window."""
