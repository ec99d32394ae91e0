"""The main path in Firefox, through WebDriver."""

import random
import shutil

import pytest

from meeplug import saves

pytestmark = pytest.mark.long


@pytest.fixture
def firefox():
    from selenium import webdriver

    browser, driver = (
        shutil.which("firefox-esr") or shutil.which("firefox"),
        shutil.which("geckodriver"),
    )
    assert browser, "this test needs Firefox"
    assert driver, "this test needs geckodriver"
    options = webdriver.FirefoxOptions()
    options.binary_location = browser
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as window:
        window.set_window_size(1366, 860)
        yield window


def test_a_game_is_set_up_shared_and_finished_with_a_restart(firefox, own_server):
    from selenium.webdriver import Keys
    from selenium.webdriver.support.ui import Select, WebDriverWait

    def until(selector, by="css selector"):
        return WebDriverWait(firefox, 30, 0.02).until(lambda _: firefox.find_elements(by, selector))

    def press(label):
        until(f"//button[text()='{label}'][not(@aria-disabled='true')]", "xpath")[0].click()

    server = own_server("--host=127.0.0.1")
    firefox.get(server.link)
    for plugin in ("old-world", "horned-rat"):
        until(f"form[aria-busy=false] [data-key='plugin:{plugin}']")[0].click()
    until("form[aria-busy=false] [data-key=seed]")[0].send_keys("4")
    press("Start the game")
    Select(until(".table[aria-busy] .tools select")[0]).select_by_visible_text("Instant")
    until(".table[aria-busy=false]")
    press("Invite")
    press("Make the links")
    firefox.get(until(".invited a")[0].get_attribute("href"))
    until(".you")
    chance, clicks = random.Random(1), 0
    while "Game over" not in firefox.title:
        until(".table[aria-busy=false] .prompt.yours")
        within = "#note" if firefox.find_elements("css selector", "#note .choice") else ".table"
        if targets := firefox.find_elements(
            "css selector", f"{within} :is(button.target, button.choice)"
        ):
            chance.choice([each for each in targets if each.is_displayed()]).send_keys(Keys.ENTER)
        if (clicks := clicks + 1) == 20:
            until(".table[aria-busy=false]")
            server.close()
            until("#trouble:not(:empty)")
            server.start()
            until("#trouble:empty")
        assert not firefox.find_elements("css selector", "#trouble:not(:empty)")
        assert clicks < 2000
    assert clicks > 20
    assert saves.load(next(server.folder.glob("*.json"))).result
    until(".log .why")[-1].click()
    assert until("#note")[0].text.startswith("As things stood")
