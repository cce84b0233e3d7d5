"""The demo: a dozen made-up businesses on loopback, and the real spider."""
