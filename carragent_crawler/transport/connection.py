"""Opens a connection to an origin: TCP, then TLS with a verified certificate."""

import asyncio
import ssl

from yarl import URL

from carragent_crawler.common.trust import tls_context
from carragent_crawler.outcomes import NotRead, Outcome, UnknownAuthority
from carragent_crawler.transport.connector import Connector
from carragent_crawler.transport.http1 import Http1Connection
from carragent_crawler.transport.http2 import Http2Connection
from carragent_crawler.transport.protocol import Connection

# OpenSSL's codes for a certificate that may be sound: its issuer is unknown here (2, 19, 20, 21),
# or this machine's clock says that it isn't valid yet (9) or any more (10).
_PERHAPS_OUR_FAULT = {2, 9, 10, 19, 20, 21}
_CONTROL_SECONDS = 3


async def open_connection(connector: Connector, origin: str, *, http2: bool) -> Connection:
    url = URL(origin, encoded=True)
    host = url.raw_host or ""
    reader, writer = await connector.connect(host, url.port or 0)
    if url.scheme == "http":
        return Http1Connection(reader, writer)
    try:
        await writer.start_tls(tls_context(http2=http2), server_hostname=host)
    except ssl.SSLCertVerificationError as error:
        detail = f"the certificate of {host}: {error.verify_message}"
        if error.verify_code in _PERHAPS_OUR_FAULT:
            raise UnknownAuthority(Outcome.BAD_CERTIFICATE, detail) from None
        raise NotRead(Outcome.BAD_CERTIFICATE, detail) from None
    except OSError:
        raise NotRead(Outcome.UNREACHABLE, f"no TLS connection to {host}") from None
    if writer.get_extra_info("ssl_object").selected_alpn_protocol() == "h2":
        return Http2Connection(reader, writer)
    return Http1Connection(reader, writer)


async def can_verify(connector: Connector, host: str) -> bool | None:
    """Whether a certificate that is known to be sound passes here. None if the host is silent."""
    try:
        async with asyncio.timeout(_CONTROL_SECONDS):
            (await open_connection(connector, f"https://{host}", http2=False)).close()
    except UnknownAuthority:
        return False
    except (NotRead, TimeoutError):
        return None
    return True
