"""How a link is carried: its cookie, its forms and its polls."""

from recurring.web.wall.addresses import COOKIE
from tests.support.fixtures import on_sqlite
from tests.support.links import Link
from tests.support.sharing import Home


@on_sqlite
def test_a_tick_link_moves_its_secret_into_a_cookie_for_its_own_pages(site, home):
    site.configure(RECURRING_BASE_URL="https://todo.example")
    link = Link(home)
    answer = site.app.test_client().get(link.path, base_url="https://todo.example")
    assert answer.location == f"{link.folder}/"
    [cookie] = answer.headers.getlist("Set-Cookie")
    wanted = {
        f"{COOKIE}={link.secret}",
        f"Path={link.folder}/",
        "HttpOnly",
        "Secure",
        "SameSite=Lax",
    }
    assert wanted <= set(cookie.split("; "))


@on_sqlite
def test_only_its_manifest_has_the_secret_so_that_a_home_screen_can_start_afresh(site, home):
    link = Link(home)
    wall = link.open()
    assert link.secret not in wall.page.text
    assert wall.page.headers["Referrer-Policy"] == "no-referrer"
    manifest = f"{wall.path}manifest.webmanifest"
    assert wall.get(manifest).json["start_url"] == link.path
    assert site.visitor().get(manifest).status_code == 404


@on_sqlite
def test_several_links_and_a_login_share_a_browser(site, ada, bob, home):
    home.todo("Bed", who="Mia")
    home.todo("Fish", who="Leo")
    bobs = site.visitor(bob)
    login = bobs.client.get_cookie("recurring").value
    mias, leos = (Link(home, who=name).open(bobs.client) for name in ("Mia", "Leo"))
    mias.reload().press("Mark done: Bed")
    assert mias.columns() == {"Mia": ["Bed ✓"]} and leos.reload().columns() == {"Leo": ["Fish"]}
    assert mias.poll().status_code == 204 and bobs.client.get_cookie("recurring").value == login
    assert bob.every(f"{home.url}/activity")[0]["said"] == ["did it, on Mia’s page"]
    assert bob.email in bobs.read("/settings/account")


@on_sqlite
def test_neither_a_login_nor_another_links_secret_opens_it(site, ada, visitor, home):
    link, other = Link(home), Link(Home(ada, name="Other"))
    for path in (f"{link.folder}/", f"{link.folder}/{other.secret}", f"{link.folder}/short"):
        answer = visitor.get(path)
        assert answer.status_code == 404 and "This link no longer works" in answer.text
    # A device erases what it holds of a link, unless its own cookie still works.
    mistyped = f"{link.folder}/{other.secret}"
    assert "wall-ended.js" in visitor.get(mistyped).text
    assert "wall-ended.js" not in link.open().get(mistyped).text


@on_sqlite
def test_a_form_from_elsewhere_does_nothing(ada, home):
    todo = home.todo("Bed", who="Mia")
    wall, other = Link(home).open(), Link(home).open()
    others_key = other.forms(other.page)[0].values["form_key"]
    for sent in ({}, {"form_key": others_key}, {"form_key": "é"}):
        assert wall.client.post(f"{wall.path}tick/{todo[7:]}", data=sent).status_code == 400
    assert ada.titles() == ["Bed"]


@on_sqlite
def test_a_read_link_needs_no_cookie_and_no_scripts_and_cannot_tick(site, ada, home):
    todo = home.todo("Bed", who="Mia")
    link = Link(home, "read")
    wall = link.open(site.app.test_client(use_cookies=False))
    assert wall.columns()["Mia"] == ["Bed"] and 'http-equiv="refresh"' in wall.page.text
    assert "<button" not in wall.page.text and "<script" not in wall.get(f"{link.path}?ink").text
    home.todo("New", who="Mia")
    changes = wall.poll()
    assert "New" in changes.text
    assert "Set-Cookie" not in wall.page.headers and "Set-Cookie" not in changes.headers
    headers = {"Cookie": f"{COOKIE}={link.secret}", "Recurring-Key": "k" * 20}
    assert wall.client.post(f"{link.folder}/tick/{todo[7:]}", headers=headers).status_code == 403


def test_its_last_use_is_listed(site, ada, home):
    wall = Link(home, "read").open()
    site.at("2026-03-03T09:00Z")
    wall.poll()
    assert ada.every(f"{home.url}/links")[0]["last_used_at"].startswith("2026-03-03T09:00")


def test_an_empty_poll_is_one_statement_and_misses_no_change(site, ada, home):
    todo = home.todo("Bed", who="Mia")
    site.at("2026-03-02T23:55Z")
    link = Link(home)
    wall = link.open()
    wall.poll()
    with site.statements() as seen:
        assert wall.poll().status_code == 204
    assert len([each for each in seen if "alembic_version" not in each]) == 1
    ada.patch(todo, title="Make the bed")
    assert "Make the bed" in wall.poll().text
    wall.reload().poll()
    site.at("2026-03-03T00:00:01Z")
    assert "Thursday" in wall.poll().text
    wall.reload().poll()
    ada.delete(link.url)
    assert wall.poll().status_code == 404


@on_sqlite
def test_a_links_tag_does_not_outlast_it_beside_a_login(ada, visitor, home):
    link = Link(home, until="2026-03-02")
    ada.site.at("2026-03-02T23:58Z")
    wall = link.open(visitor.client)
    assert wall.poll().status_code == 204
    ada.site.at("2026-03-03T00:00:01Z")
    assert wall.poll().status_code == 404
