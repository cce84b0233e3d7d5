"""Unattended work: who is due, and which scrapyd node runs it."""
