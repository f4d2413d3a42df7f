"""What the page says of a ready hand that cannot win on a discard."""

from tests.support.pages import expect


def test_advice_says_that_an_own_discard_bars_a_win(page):
    page.goto("./#/analyse?rules=korean&hand=234m678m23p678p55mN&discards=4p")
    reason = page.locator(".findings .reason")
    expect(reason).to_contain_text("among your discards, only a self-draw can win on")
    expect(reason).not_to_contain_text("Ready to win")


def test_the_waits_show_a_bar_and_the_part_that_counts(page):
    page.goto("./#/analyse?rules=korean&hand=234m678m23p678p55m&discards=4p")
    expect(page.locator(".findings")).to_contain_text("barred")
    page.goto("./#/analyse?hand=[234m]567p345s68sNN&flowers=7")
    expect(page.locator(".findings")).to_contain_text("2 + 7 bonus, too low")
