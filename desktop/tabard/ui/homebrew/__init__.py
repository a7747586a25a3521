"""The library editor, campaigns, and reviewing what they would change on a sheet."""
