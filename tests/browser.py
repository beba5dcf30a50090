"""Debian's Chromium without a screen, on a dashboard."""

import os
import shutil
from urllib.parse import urlencode

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

SHOWN = """
    const view = document.getElementById("view");
    return view?.getAttribute("aria-busy") === "false" && view.dataset.shows === location.hash;
"""


class Browser:
    def __init__(self):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for argument in [
            "--headless",
            "--disable-gpu",
            "--disable-dev-shm-usage",
            "--disable-component-update",
            # No name resolves, so a page that needed the network would log an error.
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            "--no-proxy-server",
            # Chromium's sandbox does not start as root.
            *(["--no-sandbox"] if os.geteuid() == 0 else []),
        ]:
            options.add_argument(argument)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        self.driver = webdriver.Chrome(
            service=Service(shutil.which("chromedriver")), options=options
        )
        self.look()

    def look(self, width=1360, dark=False, height=900):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        scheme = {"name": "prefers-color-scheme", "value": "dark" if dark else "light"}
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": [scheme]})

    def open(self, site, view="", **values):
        """`site` is a folder, or the address of a page."""
        page = site if isinstance(site, str) else (site / "index.html").as_uri()
        self.driver.get(f"{page}#{view}?{urlencode(values)}" if view else page)
        return self.settle()

    def settle(self):
        WebDriverWait(self.driver, 120, 0.02).until(lambda _: self.run(SHOWN))
        console = self.driver.get_log("browser")
        assert not console, console
        return self

    def await_address(self, *parts):
        WebDriverWait(self.driver, 120, 0.02).until(
            lambda d: all(p in d.current_url for p in parts)
        )
        return self.settle()

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def click(self, selector):
        self.find(selector).click()
        return self.settle()

    def press(self, *keys):
        webdriver.ActionChains(self.driver).send_keys(*keys).perform()
        return self.settle()

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return self.run(script, selector)

    def text(self, selector="main"):
        return self.texts(selector)[0]

    def rows(self, label):
        """Of the table with this label, each as a mapping from the columns' titles."""
        rows = self.run(
            """const table = document.querySelector(`[aria-label="${arguments[0]}"] table`);
               return [...table?.rows ?? []].map((r) => [...r.cells].map((c) => c.innerText))""",
            label,
        )
        return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]

    def charts(self):
        """For each chart, the points of each of its series."""
        charts = self.run(
            """return [...document.querySelectorAll("canvas")].map((canvas) =>
                 Chart.getChart(canvas).data.datasets.map((s) => [s.label, s.data]))"""
        )
        return [{name: [(p["x"], p["y"]) for p in data] for name, data in c} for c in charts]

    def close(self):
        self.driver.quit()
