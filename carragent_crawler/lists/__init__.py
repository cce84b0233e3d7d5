"""A customer's list: the terminal table, the exports and the review page."""
