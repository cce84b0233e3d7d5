"""From a query or a file to the candidates of a search."""
