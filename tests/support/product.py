"""The product as its users run it: commands in a subprocess."""

import itertools
import json
import os
import subprocess
import time
from datetime import datetime, timedelta

from tests.support.servers import BIN, ROOT


class Command:
    def __init__(self, argv, environment, stem, cwd):
        self.feed, self._out, self._err = (stem.with_suffix(s) for s in (".jsonl", ".out", ".err"))
        argv = [self.feed if word == "FEED" else word for word in argv]
        self._started = time.monotonic()
        with self._out.open("w") as out, self._err.open("w") as err:
            self.process = subprocess.Popen(
                argv, env=environment, cwd=cwd, stdin=subprocess.DEVNULL, stdout=out, stderr=err
            )

    def wait(self, status=0):
        """Any exit status will do if `status` is None."""
        _, code, usage = os.wait4(self.process.pid, 0)
        self.status = self.process.returncode = os.waitstatus_to_exitcode(code)
        self.wall, self.cpu = time.monotonic() - self._started, usage.ru_utime + usage.ru_stime
        self.peak_mib = usage.ru_maxrss / 1024
        assert status in (None, self.status), self.out + self.err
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
        self.program = [BIN / "scrapy"]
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
        return Command([*self.program, *words], self.env, stem, self.cwd)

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
