"""Downloader middlewares, which bind every spider. carragent_crawler.guards has their order."""
