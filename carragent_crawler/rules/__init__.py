"""Pure rules of the web: URLs, sites, addresses, robots.txt, answers and caching."""
