import pytest
from playwright.sync_api import expect

from jasocial.opinions.store import read_opinions
from tests.command import jasocial

pytestmark = pytest.mark.browser


def test_a_rater_needs_only_the_keyboard_and_each_rating_is_saved(visitor, viewed):
    page, run = visitor.page, viewed.run
    assert jasocial("review", run, "--sample", 2).code == 0
    page.goto(f"{viewed.url}/?page=review")
    page.get_by_label("Your name").fill("佐藤")
    page.keyboard.press("Enter")

    def at(heading):
        expect(page.locator(".review h3")).to_contain_text(heading)
        # The buttons' code comes later than the text.
        expect(page.get_by_role("button", name="Nothing to change")).to_be_visible()
        expect(page.get_by_label("Comment")).to_be_visible()
        visitor.settle()

    def rate(key, words):
        page.keyboard.press(key)
        expect(page.get_by_test_id("stBaseButton-primary").first).to_contain_text(words)
        visitor.settle()

    def kept():
        return [(o.rater, o.rating, o.sendable, o.comment) for o in read_opinions(run)]

    at("Mail 1")
    expect(page.locator(".review > .text")).to_have_text(viewed.text)
    rate("2", "Rude")
    assert kept() == [("佐藤", 2, None, "")]
    page.keyboard.press("/")
    page.keyboard.type("5 ny")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Comment")).not_to_be_focused()
    page.keyboard.press("n")
    at("Mail 2")
    assert kept() == [("佐藤", 2, False, "5 ny")]
    assert viewed.model.encode() not in visitor.received()
    assert b"Kiji-1000" not in visitor.received()

    page.reload()
    at("Mail 2")
    page.keyboard.press("ArrowLeft")
    at("Mail 1")
    rate("3", "Needs mending")
    page.keyboard.press("ArrowRight")
    at("Mail 2")
    rate("y", "Yes")
    page.keyboard.press("5")
    expect(page.locator(".notice")).to_contain_text("the end of the sample")
    assert kept() == [("佐藤", 3, False, "5 ny"), ("佐藤", 5, True, "")]
