"""The way to a crawled site: a checked connection, a deadline, bounded decoding."""
