"""The core of CarragentBot, which the spiders, middlewares and pipelines import."""
