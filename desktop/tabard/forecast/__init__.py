"""Many fights, played by the same rule functions as the encounter window."""
