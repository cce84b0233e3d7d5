"""The files that users bring: lists of sites as text, CSV or xlsx."""
