"""The product as its users run it: commands in a subprocess."""

import itertools
import json
import os
import subprocess
import sys
from datetime import datetime, timedelta
from types import SimpleNamespace

from tests.support.forked import fork_scrapy
from tests.support.servers import BIN, ROOT

# A child's peak memory starts at its parent's, so a small process stands in between.
_LAUNCHER = """
import os, sys, time
started = time.monotonic()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(time.monotonic() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
sys.exit(os.waitstatus_to_exitcode(status))
"""
SCRAPY = [BIN / "scrapy"]
MEASURED = [sys.executable, "-S", "-c", _LAUNCHER]


class Command:
    def __init__(self, product, words, stem):
        self.feed, self._out, self._err = (stem.with_suffix(s) for s in (".jsonl", ".out", ".err"))
        words = [self.feed if word == "FEED" else word for word in words]
        with self._out.open("w") as out, self._err.open("w") as err:
            if product.program:
                options = {"stdin": subprocess.DEVNULL, "stdout": out, "stderr": err}
                argv = [*product.program, *words]
                self.process = subprocess.Popen(argv, env=product.env, cwd=product.cwd, **options)
            else:
                argv = ["scrapy", *words]
                self.process = fork_scrapy(argv, product.env, product.cwd, self._out, self._err)

    def wait(self, status=0):
        if isinstance(self.process, subprocess.Popen):
            self.status = self.process.wait()
        else:
            self.process.join()
            self.status = self.process.exitcode
        assert self.status == status, self.out + self.err
        assert "Traceback" not in self.err, self.err
        assert "Warning" not in self.err, self.err
        return self

    @property
    def out(self):
        return self._out.read_text()

    @property
    def err(self):
        return self._err.read_text()

    @property
    def usage(self):
        """Of a program that was started through `MEASURED`."""
        wall, cpu, peak = map(float, self.out.split()[-3:])
        peak_mib = peak / (1024**2 if sys.platform == "darwin" else 1024)
        return SimpleNamespace(wall=wall, cpu=cpu, peak_mib=peak_mib)

    @property
    def error(self):
        """The one line of a command that failed."""
        [line] = self.err.splitlines()
        return line

    @property
    def items(self):
        lines = self.feed.read_text().splitlines() if self.feed.exists() else []
        return {item["site"]: item for item in map(json.loads, lines)}


class Product:
    """One installation, whose crawler reaches `web` and nothing else."""

    def __init__(self, folder, web, uri):
        self.folder, self.web, self.cwd = folder, web, ROOT
        self.program = None  # a command line to start afresh, in place of a forked `scrapy`
        self._numbers = itertools.count()
        left_out = ("CARRAGENT", "SCRAPY", "PYTHONPATH", "PYTHONDONTWRITEBYTECODE")
        others = {name: text for name, text in os.environ.items() if not name.startswith(left_out)}
        self.env = others | {
            "CARRAGENT_MONGODB_URI": uri,
            "CARRAGENT_DATA_DIR": str(folder / "data"),
            "CARRAGENT_SEARCH_PROVIDER": "searxng",
            "CARRAGENT_SEARXNG_URL": f"http://127.0.0.1:{web.http_port}",
            "CARRAGENT_TEST_PORTS": f"80:{web.http_port},443:{web.https_port}",
            "SSL_CERT_FILE": str(web.ca_file),
        }

    def start(self, *words):
        """FEED stands for a file, read back as `items`."""
        stem = self.folder / f"command{next(self._numbers)}"
        return Command(self, words, stem)

    def run(self, *words, status=0):
        return self.start(*words).wait(status)

    def start_crawl(self, *options, results=None, customer="acme", **arguments):
        if results is not None:
            arguments["query"] = self.web.query_for(results)
        pairs = {"customer": customer, **arguments}.items()
        words = [word for name, value in pairs for word in ("-a", f"{name}={value}")]
        return self.start("crawl", "prospect", *words, "-O", "FEED", *options)

    def crawl(self, *options, status=0, **arguments):
        return self.start_crawl(*options, **arguments).wait(status)


def outcomes(store, customer="acme"):
    """Each site's outcome in the customer's latest search."""
    return {c.site: c.outcome for c in store.searches.latest(customer, 1)[0].candidates}


def let_time_pass(store, **duration):
    """Moves every stored time back."""

    def aged(value):
        if isinstance(value, dict):
            return {key: aged(part) for key, part in value.items()}
        if isinstance(value, list):
            return list(map(aged, value))
        return value - timedelta(**duration) if isinstance(value, datetime) else value

    for collection in store.collections:
        for document in list(collection.documents.find()):
            collection.documents.replace_one({"_id": document["_id"]}, aged(document))
