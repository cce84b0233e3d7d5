"""The files that users bring, and those written for them."""
