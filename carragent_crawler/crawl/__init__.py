"""A run and its visits: what the spider and the guards share."""
