"""A group's own material: packs, campaigns, and bringing sheets in line with them."""
