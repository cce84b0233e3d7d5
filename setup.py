# scrapyd-deploy builds its egg through this file; everything is declared in pyproject.toml.
from setuptools import setup

setup()
