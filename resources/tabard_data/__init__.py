"""Library packs, samples, print templates, fonts and icons."""
