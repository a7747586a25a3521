"""Documents and library packs on disk."""
