"""What all fights share. The encounter window and the forecast call the same functions."""
