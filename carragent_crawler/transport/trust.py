"""Whether this machine can verify any site's certificate."""

import os
import ssl
import sys
from pathlib import Path

from carragent_crawler.common.trust import tls_context
from carragent_crawler.errors import CarragentError


def require_authorities() -> None:
    """Raises if no certificate could be verified, before that costs a quota. It blocks."""
    context = tls_context(http2=True)
    if sys.platform != "linux" or context.cert_store_stats()["x509"]:
        return
    # OpenSSL reads a folder of authorities on demand, so those are not in the count.
    folder = ssl.get_default_verify_paths().capath
    if (file := os.environ.get("SSL_CERT_FILE")) and "SSL_CERT_DIR" not in os.environ:
        raise CarragentError(
            f"no site's certificate can be verified: SSL_CERT_FILE={file} holds none"
        )
    if not folder or not any(Path(folder).glob("*.0")):
        raise CarragentError(
            "no site's certificate can be verified: this machine trusts no authority. "
            "Install its ca-certificates package, or check SSL_CERT_FILE and SSL_CERT_DIR"
        )
