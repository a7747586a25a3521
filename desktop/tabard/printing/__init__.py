"""Sheets and encounters as PDF, text and JSON."""
