"""Tabard's speed, as ratios from one run. See docs/performance.md."""
