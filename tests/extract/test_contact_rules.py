import pytest

from tests.extract.pages import HOME, prospect

CONTACT = "<p>info@fournil.example</p><p>819 555-0142</p>"


@pytest.mark.parametrize(
    "notice",
    [
        "No solicitation.",
        "NO SOLICITING PLEASE",
        "No sales calls or emails.",
        "We do not accept unsolicited commercial emails.",
        "We don’t wish to receive marketing messages.",
        "Please do not add us to your mailing list.",
        "Please do not use this email address for solicitation.",
        "This address is not to be used for marketing purposes.",
        "Publication of these addresses does not constitute consent to receive commercial "
        "electronic messages.",
        "Unsolicited offers will be deleted.",
        "No solicitation from third parties.",
        "Copyright 2026 Fournil - No solicitation",
        "No unsolicited emails or resumes.",
        "Solicitors will be ignored.",
        "If you are selling SEO, please don't contact us with sales pitches.",
        "Aucune sollicitation.",
        "Pas de démarchage, merci.",
        "Pas de <b>sollicitation</b> commerciale",
        "Nous n'acceptons aucune<br>sollicitation par courriel.",
        "Nous ne souhaitons pas recevoir de messages électroniques commerciaux non sollicités.",
        "Nous refusons toute forme de sollicitation.",
        "Tout démarchage commercial est interdit.",
        "Démarcheurs s'abstenir",
        "Merci de ne pas nous démarcher.",
        "Merci de ne pas utiliser cette adresse à des fins de prospection.",
        "Prière de ne pas nous envoyer de publicité.",
        "Pas de démarchage, nous sommes inscrits sur Bloctel.",
        "Cette adresse ne doit pas être utilisée à des fins commerciales.",
        "Nous ne voulons pas être sollicités.",
        "Sollicitation interdite",
    ],
)
def test_a_notice_withholds_the_emails(notice):
    found = prospect(CONTACT, {"a-propos": f"<p>{notice}</p>"})
    assert (found.flags, found.emails) == (["no_solicitation"], [])
    assert found.phones


@pytest.mark.parametrize(
    "text",
    [
        "Services résidentiels et commerciaux.",
        "N'hésitez pas à nous solliciter.",
        "We never send spam.",
        "No spam, unsubscribe at any time.",
        "We will not use your email for marketing purposes.",
        "Vos données ne seront pas utilisées à des fins de prospection.",
        "Le consommateur qui ne souhaite pas faire l'objet de prospection peut s'inscrire.",
        "Devis sans engagement, pas de démarchage.",
        "We do not accept unsolicited manuscripts.",
        "Don't miss our promotional offers!",
        "Don't forget to check your spam folder.",
        "Toute reproduction à des fins commerciales est interdite.",
        "Barristers and solicitors since 1990.",
        "Il est important de ne pas négliger votre marketing.",
        "Ce site utilise Akismet pour réduire les pourriels.",
    ],
)
def test_the_same_words_about_something_else_do_not(text):
    assert prospect(f"{CONTACT}<p>{text}</p>").flags == []


def test_a_notice_is_seen_in_the_middle_of_a_huge_page():
    filler = "<p>Un contact chaleureux et du bon pain de campagne.</p>" * 8000
    found = prospect(f"{CONTACT}{filler}<p>Aucune sollicitation.</p>{filler}")
    assert found.flags == ["no_solicitation"]


@pytest.mark.parametrize(
    "html",
    [
        "info [at] fournil.example",
        "info(at)fournil(dot)example",
        "info at fournil dot ca",
        "info (arobase) fournil.example",
        "info @ fournil.ca",
        "infoNOSPAM@fournil.example",
        '<a href="mailto:info@fournil.example">info [at] fournil.example</a>',
        '<a href="/cdn-cgi/l/email-protection#1a7374">Courriel</a>',
        '<span class="__cf_email__" data-cfemail="1a7374">[email&#160;protected]</span>',
        "<script>document.write('info' + '@' + 'fournil.example')</script>",
    ],
)
def test_a_disguised_address_is_flagged_and_not_decoded(html):
    found = prospect("Pain", {"contact": html})
    assert (found.flags, found.emails) == (["email_protected"], [])
    assert found.contact_url == f"{HOME}contact"


@pytest.mark.parametrize(
    "text", ["Find us at fournil.example", "Muffins @ 2.50", "Option (a) pain"]
)
def test_plain_words_are_no_disguise(text):
    assert prospect(text).flags == []


def test_a_message_box_is_a_contact_form_and_a_search_box_is_not():
    assert prospect("<form><textarea></textarea></form>").flags == ["contact_form"]
    assert prospect('<form><input name="s"></form>').flags == []
