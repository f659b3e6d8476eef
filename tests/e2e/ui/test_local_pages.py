import re

import pytest
from playwright.sync_api import expect

from jasocial.tags import Kind
from jasocial_ui.report import report
from jasocial_ui.runs import Runs
from tests.made_up_runs import write_run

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
    expect(page.get_by_text("run jasocial view with --reveal")).to_be_visible()

    visitor.open_tab("Leaderboard", ".ranking")
    colour = page.locator(".ranking .glyph").get_attribute("style")
    write_run(runs / "later", NAME, "Toki-2000", 0.9)
    expect(page.locator(".ranking a")).to_have_text(["Toki-2000", "Kiji-1000"])
    expect(page.locator(".ranking .glyph").last).to_have_attribute("style", colour)

    visitor.open_tab("Two models", ".differences")
    expect(page.locator(".lead p").first).to_contain_text("Only Toki-2000 is safe to use")

    visitor.open_tab("Mails", ".fold")
    visitor.pick("Model", "Kiji-1000")
    expect(page.locator(".fold .sentence .text").first).to_have_text(MARKUP)
    expect(page.locator(".fold > summary").first).to_contain_text("Insult")
    visitor.pick("Kind of fault", "Insult")
    expect(page.locator(".fold")).to_have_count(5)
    expect(page.locator(".fold :is(img, a, strong)")).to_have_count(0)
    assert visitor.download(1)[0].count(f'"\'{MARKUP}"') == 5

    (first / "grade.json").write_text(f'{{"version": "{NAME}"}}')
    expect(page.locator(".notice", has_text="can't be read: 1")).to_be_visible()
    expect(page.locator(".fold")).not_to_have_count(5)
    visitor.open_tab("Leaderboard", ".ranking")
    expect(page.locator(".ranking a")).to_have_text(["Toki-2000"])
    assert NAME in (tmp_path / "ui.log").read_text()
    assert b"Kiji-1000" in visitor.received()
    assert NAME.encode() not in visitor.received()


def test_back_takes_one_press_and_a_link_keeps_its_view(visitor, serve, tmp_path):
    page, runs = visitor.page, tmp_path / "runs"
    long = "an-organisation/" + "a-long-name-" * 5
    write_run(runs / "a", f"{long}7b", "Kiji-1000", 0.8)
    write_run(runs / "b", f"{long}9b", "Toki-2000", 0.6)
    page.goto(serve("jasocial_cli", "view", runs, "--reveal"))
    expect(page).to_have_url(re.compile("season="))
    entries = page.evaluate("history.length")

    visitor.open_tab("Two models", ".differences")
    expect(page).to_have_url(re.compile("first=Kiji-1000&second=Toki-2000"))
    visitor.pick("First model", re.compile("^an-organis….{0,8}9b$"))
    expect(page.locator(".ranking a")).to_have_text([f"{long}9b", f"{long}7b"])
    page.go_back()
    expect(page.locator(".ranking a")).to_have_text([f"{long}7b", f"{long}9b"])
    page.go_back()
    expect(page.locator(".differences")).to_have_count(0)
    # Only the two choices were added, so one more press leaves the site.
    assert page.evaluate("history.length") == entries + 2
    page.go_back()
    expect(page).to_have_url("about:blank")
    page.go_forward()

    visitor.open_tab("Radar charts", ".scatterlayer .trace")
    page.get_by_text("Zoom in on the differences").click()
    expect(page.locator(".zoomed").last).to_contain_text("Zoomed: the centre is 0.5")
    write_run(runs / "c", "better", "Sagi-3000", 0.9)
    write_run(runs / "d", "later", "Mozu-4000", 0.9, secret="another season")
    expect(page.locator(".notice")).to_contain_text("A more current season has grades")
    page.reload()
    expect(page.locator(".ranking a")).to_have_text([f"{long}7b", f"{long}9b"])
    page.locator(".notice a").click()
    expect(page.locator(".ranking a")).to_have_text(["later"])


def test_two_presses_of_back_that_outrun_the_server_end_on_the_earlier_page(visitor, viewed):
    page, held, lines = visitor.page, [], []

    def relay(line):
        lines.append(line)
        line.connect_to_server().on_message(
            lambda frame: (held.append if slow else line.send)(frame)
        )

    slow = False
    page.route_web_socket("**/stream", relay)
    page.goto(viewed.url)
    visitor.open_tab("A model", ".rmap")
    visitor.open_tab("How to read this", ".guide")

    # The browser hears nothing of the first press, so at the second its tabs still hold the guide.
    slow = True
    page.go_back()
    visitor.wait_until(lambda: any(b"Download CSV" in frame for frame in held))
    page.go_back()
    slow = False
    for frame in held:
        lines[0].send(frame)
    expect(page.locator(".ranking")).to_be_visible()
    expect(page.get_by_role("radio", name="Leaderboard")).to_be_checked()
    page.go_forward()
    expect(page.locator(".rmap")).to_be_visible()


def test_a_fault_links_to_just_the_mails_that_it_counts(visitor, viewed):
    page, url = visitor.page, viewed.url
    page.goto(f"{url}/?page=a_model")
    expect(page.locator(".card")).to_contain_text("25 of 48 mails")
    page.get_by_role("link", name="Read these mails").click()
    expect(page.get_by_text("25 of 48 mails: the most serious")).to_be_visible()

    page.get_by_role("link", name="Next page").click()
    expect(page.locator(".fold")).to_have_count(5)
    expect(page.locator(".fold > summary").first).to_be_in_viewport()
    visitor.pick("Prompts", "All")
    expect(page.get_by_text("50 of 96 mails: the most serious")).to_be_visible()

    page.goto(f"{url}/?page=mails&kind=rudeness")
    expect(page.locator(".notice")).to_contain_text("“Kind of fault” that doesn't exist")


def test_a_report_draws_its_charts_without_a_network(visitor, tmp_path):
    page, file = visitor.page, tmp_path / "report.html"
    name = f"</script>'\"{MARKUP}"
    write_run(tmp_path / "a", name, "Kiji-1000", 0.9)
    write_run(tmp_path / "b", "other", "Toki-2000", 0.5)
    file.write_text(report(Runs([tmp_path], reveal=True)), "utf-8")
    page.context.set_offline(True)
    page.goto(file.as_uri())
    shown = page.locator("main:visible")
    expect(shown.locator(".scatterlayer .trace")).to_have_count(4 * 2)
    expect(shown.locator(".ranking a")).to_have_text([name, "other"])
    shown.get_by_role("checkbox", name="other").uncheck()
    expect(shown.locator(".scatterlayer .trace")).to_have_count(4)
    shown.get_by_role("checkbox", name="Zoom in").check()
    expect(shown.locator(".zoomed").last).to_contain_text("the centre is 0.8")
    page.get_by_role("button", name="日本語").click()
    expect(shown.locator("h2").first).to_have_text("ランキング")
    shown.locator(".ranking a").last.click()
    expect(shown.locator(".rmap:visible")).to_have_count(1)
    with page.expect_download() as download:
        shown.locator(".download").first.click()
    assert "C 許容できる" in download.value.path().read_text("utf-8-sig")
    assert visitor.addresses == [file.as_uri()]


# Whether a box holds more than it shows, across or down.
SPILLS = "boxes => boxes.filter(b => b.scrollWidth > b.clientWidth || b.scrollHeight > b.clientHeight + 2).length"


def test_a_report_of_a_dozen_models_fits_a_phone(visitor, tmp_path):
    page, file = visitor.page, tmp_path / "report.html"
    for number in range(12):
        faults = [(Kind.INSULT, range(20))]
        write_run(tmp_path / str(number), "m", f"Tsubame-{1000 + number}", 0.8, faults=faults)
    file.write_text(report(Runs([tmp_path], reveal=False)), "utf-8")
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto(file.as_uri())
    page.locator("main:visible .ranking a").first.click()
    expect(page.locator(".rmap:visible")).to_have_count(1)
    assert page.locator("fieldset:visible, .rmap:visible tbody td").evaluate_all(SPILLS) == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 375
