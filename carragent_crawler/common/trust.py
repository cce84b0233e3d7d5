"""The certificate authorities that this machine trusts."""

import os
import ssl
import sys
from functools import cache
from pathlib import Path

import truststore


@cache
def tls_context(*, http2: bool) -> ssl.SSLContext:
    context: ssl.SSLContext = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.set_alpn_protocols(["h2", "http/1.1"] if http2 else ["http/1.1"])
    if sys.platform == "linux":
        # There truststore only finds the system's authorities, and reads them again for each
        # connection, at 35 ms a time. The context that it has filled once will do.
        return context.wrap_bio(ssl.MemoryBIO(), ssl.MemoryBIO(), server_hostname="-").context
    if (file := os.environ.get("SSL_CERT_FILE")) and Path(file).is_file():
        context.load_verify_locations(file)
    return context
