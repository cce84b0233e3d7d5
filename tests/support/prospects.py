"""Made-up prospects."""

from carragent_crawler.items import Address, Email, Fit, Phone, Prospect, Reason

HOSTILE = [
    "<script>window.hacked=1</script><img src=x onerror=window.hacked=1>",
    '=SUM(1+1)*cmd|" /C calc"!A0',
    "+1+1",
    "-2+3",
    "@SUM(A1)",
    "\t=1+1",
    'a,=1+1;=2+2,"=3',
    "\x1b[31m\x1b]0;title\x07[bold red]x\u202e",
    "{{ 7*7 }}",
]


def prospect(site="fournil.test", score=0.8, customer="acme", **fields):
    url, contact = f"https://{site}/", f"https://{site}/contact"
    email = f"info@{site.partition('/')[0]}"
    facts = {
        "name": f"Boulangerie {site.partition('.')[0].title()}",
        "description": "Pains au levain; brioches, café.",
        "language": "fr",
        "emails": [Email(email, "role", contact, f"Écrivez-nous : {email}")],
        "contact_url": contact,
        "fit": Fit(score, [Reason("boulangerie", "yes", "Boulangerie artisanale", url)]),
        "pages": [url, contact],
    }
    return Prospect(customer, site, url, **facts | fields)


def full_prospect():
    return prospect(
        phones=[Phone("+33474550142", "https://fournil.test/contact")],
        address=Address("12, rue du Four", "Bourg-en-Bresse", None, "01000", "FR"),
        flags=["contact_form"],
    )


def hostile_prospect(number, text):
    site, link = f"hostile{number}.test", "javascript:window.hacked=1"
    return prospect(
        site,
        name=text,
        description=text,
        emails=[Email(f"+x@{site}", "role", link, text)],
        address=Address(text, text, text, text, "CA"),
        contact_url=link,
        social_urls=[link],
        fit=Fit(0.5, [Reason(text, "yes", text, link)]),
    )
