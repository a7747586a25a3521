"""What all fights share. Played fights and simulated ones both run on this."""
