from tests.support.pages import link_in
from tests.support.people import PASSWORD
from tests.support.site import Site, wait_until
from tests.support.smtp import text_of
from tests.support.visitor import Visitor


def test_a_list_added_before_the_start_is_mailed_and_only_members_get_in(tmp_path, mail_server):
    site = Site(tmp_path, EMAIL_URL=mail_server.url).migrated()
    settings = "SITE_NAME=Mühle & Post, Ulm\nMEMBERS_ONLY=Yes\n"
    (site.data_dir / "settings.env").write_text(settings, encoding="utf-8")
    site.manage("addusers", "--language=de", _written(tmp_path, "Ada;ada@example.org"))
    with site:
        [mail] = wait_until(lambda: mail_server.to("ada@example.org"), "Ada's mail")
        assert mail["Subject"] == "Dein Konto bei Mühle & Post, Ulm"
        assert mail["From"].addresses[0].display_name == "Mühle & Post, Ulm"
        visitor, closed = Visitor(site.port), ["/leaderboard/", "/live/?topic=open-tables"]
        assert [visitor.get(path).status for path in closed] == [302, 302]
        form = visitor.get(link_in(text_of(mail))).headers["Location"]
        visitor.get(form)
        visitor.post(form, password1=PASSWORD, password2=PASSWORD)
        assert "Mühle &amp; Post, Ulm</title>" in visitor.get("/leaderboard/").text


def _written(folder, text):
    (folder / "list.csv").write_text(text)
    return folder / "list.csv"
