"""How a site owner can tell that a request is ours."""
