"""The rules of every game: no Qt, no files, no clock and no global randomness."""
