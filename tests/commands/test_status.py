"""`status` and `explain`."""

import json

from tests.support.product import let_time_pass
from tests.support.web import Reply, robots


def test_status_and_explain_tell_what_happened(product, web, store):
    closed = web.site({"/robots.txt": robots("User-agent: GPTBot\nDisallow: /")})
    product.env["CARRAGENT_NODE"] = "node-7"
    product.crawl(
        results=[web.site(), closed, web.site({"/": Reply(status=500)})], _job="job-1", _version="2"
    )

    story = product.run("explain", f"www.{closed.name}").out
    assert f"UTC  GET {closed.url}robots.txt  200" in story
    assert "node-7" in story
    assert "ai_veto: robots.txt closes the site to GPTBot" in story

    shown = product.run("status", "acme").out
    assert "2 of 3 done" in shown
    assert "acme finished on node-7 job job-1" in shown
    assert product.run("status", "--check").out == "ok\n"

    let_time_pass(store, hours=3)
    status = json.loads(product.run("status", "--json", "--check", status=1).out)
    assert (status["due"], status["runs_in_24_hours"]) == (1, {"finished": 1})
    assert "dispatch has never run" in status["problems"][0]
    assert "Customers with work due: 1" in product.run("status").out
