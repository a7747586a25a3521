"""Bringing in what other programs saved: tables from spreadsheets, and stat blocks as text."""
