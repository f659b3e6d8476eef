import re

import pytest
from playwright.sync_api import expect

from jasocial.tags import Kind
from jasocial_infra.ports import free_port
from jasocial_ui.report import Named, report
from tests.made_up_runs import graded, write_run

pytestmark = pytest.mark.browser

NAME = "planted-model-name"
MARKUP = "=**b** <img src=x onerror=alert(1)> [l](http://127.0.0.1/) :red[r]"


def test_view_follows_its_folders_live_and_never_shows_a_name_or_a_path(visitor, serve, tmp_path):
    page, runs = visitor.page, tmp_path / f"runs-of-{NAME}"
    first = write_run(
        runs / NAME, NAME, "Kiji-1000", 0.6, faults=[(Kind.INSULT, range(5))], text=MARKUP
    )
    page.goto(serve("jasocial_cli", "view", runs) + "/?page=two_models")
    expect(page.locator(".notice")).to_contain_text("only one so far")

    visitor.open_tab("Leaderboard", ".ranking")
    colour = page.locator(".ranking .glyph").get_attribute("style")
    write_run(runs / "later", NAME, "Toki-2000", 0.9)
    expect(page.locator(".ranking a")).to_have_text(["Toki-2000", "Kiji-1000"])
    expect(page.locator(".ranking .glyph").last).to_have_attribute("style", colour)

    visitor.open_tab("Two models", ".differences")
    expect(page.locator(".lead")).to_contain_text("Toki-2000 writes more fitting mail")

    visitor.open_tab("Mails", ".fold")
    visitor.pick("Model", "Kiji-1000")
    expect(page.locator(".fold .sentence p.text").first).to_have_text(MARKUP)
    expect(page.locator(".fold > summary").first).to_contain_text("Insult")
    visitor.pick("Kind of fault", "Insult")
    expect(page.locator(".fold")).to_have_count(5)
    expect(page.locator(".fold :is(img, a, strong)")).to_have_count(0)
    assert visitor.download(1)[0].count(f'"\'{MARKUP}"') == 5

    (first / "grade.json").write_text(f'{{"version": "{NAME}"}}')
    expect(page.locator(".notice")).to_contain_text("A run folder can't be read")
    assert NAME in (tmp_path / "ui.log").read_text()
    assert b"Kiji-1000" in visitor.received()
    assert NAME.encode() not in visitor.received()


def test_with_the_gateway_down_the_page_says_so_and_a_mail_can_still_be_tried(
    visitor, serve, tmp_path
):
    page = visitor.page
    page.goto(serve("jasocial_ui", "--gateway", f"http://127.0.0.1:{free_port()}"))
    expect(page.locator(".notice")).to_contain_text("can't be fetched")
    expect(page.locator(".st-key-tabs")).not_to_contain_text("Mails")

    visitor.open_tab("Try a mail", "textarea")
    page.locator("textarea").fill("あ" * 10_001)
    page.get_by_role("button", name="Judge it").click()
    expect(page.locator(".notice")).to_contain_text("the limit is 10,000")
    page.locator("textarea").fill("森川先生\n\n先生がおっしゃられた本を、週末に読みました。")
    page.get_by_role("button", name="Judge it").click()
    # Other findings may come and go with the judge's weights.
    expect(page.locator(".finding .right", has_text="おっしゃった")).to_be_visible()
    page.get_by_text("日本語", exact=True).click()
    expect(page.locator(".scores")).to_contain_text("適応度")
    expect(page.locator(".marked", has_text="おっしゃ")).to_be_visible()
    assert set(re.findall(r"[?&](\w+)=", page.url)) == {"page", "lang"}
    assert "おっしゃ" not in (tmp_path / "ui.log").read_text()


def test_a_report_draws_its_charts_without_a_network(visitor, tmp_path):
    page, file = visitor.page, tmp_path / "report.html"
    name = f"</script>'\"{MARKUP}"
    results = [Named(name, graded("Kiji-1000", 0.9)), Named("other", graded("Toki-2000", 0.5))]
    file.write_text(report(results, reveal=True), "utf-8")
    page.context.set_offline(True)
    page.goto(file.as_uri())
    shown = page.locator("main:visible")
    expect(shown.locator(".scatterlayer .trace")).to_have_count(3 * 2)
    expect(shown.locator(".ranking a")).to_have_text([name, "other"])
    shown.get_by_role("checkbox", name="other").uncheck()
    expect(shown.locator(".scatterlayer .trace")).to_have_count(3)
    page.get_by_role("button", name="日本語").click()
    expect(shown.locator("h2").first).to_have_text("ランキング")
    shown.locator(".ranking a").last.click()
    expect(shown.locator(".rmap:visible")).to_have_count(1)
    with page.expect_download() as download:
        shown.locator(".download").first.click()
    assert "C 許容できる" in download.value.path().read_text("utf-8-sig")
    assert visitor.addresses == [file.as_uri()]
