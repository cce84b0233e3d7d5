"""MongoDB, the only shared state. Every write is atomic on one document."""

import warnings

# pymongo imports a name that cryptography has deprecated; users can do nothing about it.
warnings.filterwarnings("ignore", "DSA is deprecated")
