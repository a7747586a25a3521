"""Stat blocks in the windows: importing them with a preview, and copying a sheet as one."""
