"""Downloader middlewares, which bind every spider. crawl/guards.py has their order."""
