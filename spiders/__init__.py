"""Spiders. One added here is bound by the same guards as `prospect`."""
