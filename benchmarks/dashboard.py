"""A dashboard of 100 nights of 50,000 results: the time to add the last, and to open its pages.

The nights are derived from one real run of `nightly` on oneDNN and XNNPACK. Its results are
repeated for further devices, and each night some passes become failures, which the next night
fixes. Only one night's report is on the disk at a time.
"""

from __future__ import annotations

import argparse
import datetime
import json
import os
import random
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

ROOT = Path(__file__).resolve().parent.parent
BIN = Path(os.environ.get("OPRIG_BIN", ROOT / "build/bin"))
sys.path.insert(0, str(ROOT / "tests"))

from browser import Browser  # type: ignore[import-not-found]  # noqa: E402

Json = dict[str, Any]
FAILURES_A_NIGHT = 200


def real_report(folder: Path) -> Path:
    devices = ["--device", "onednn,xnnpack", "--known", "shipped"]
    run = [str(BIN / "oprig"), "run", "nightly", *devices, "--out", str(folder)]
    subprocess.run(run, stdout=subprocess.DEVNULL, check=False)
    return folder / "report.json"


def compact(value: Json) -> str:
    return json.dumps(value, separators=(",", ":"))


class Nights:
    def __init__(self, report: Path, size: int) -> None:
        self.head: Json = json.loads(report.read_text())
        real: list[Json] = self.head.pop("results")
        copies = range(-(-size // len(real)))
        self.results = [{**r, "device": f"{r['device']}-{n}"} for r in real for n in copies][:size]
        self.head["devices"] = [
            {**d, "name": f"{d['name']}-{n}"} for d in self.head["devices"] for n in copies
        ]
        self.lines = [compact({**r, "index": i}) for i, r in enumerate(self.results)]
        self.passes = [i for i, r in enumerate(self.results) if r["status"] == "pass"]
        self.failure = next(r for r in real if "picture" in r and "map" in r["picture"])

    def write(self, night: int, path: Path) -> None:
        lines = list(self.lines)
        counts = Counter(r["status"] for r in self.results)
        for i in random.Random(night).sample(self.passes, FAILURES_A_NIGHT):
            names = {key: self.results[i][key] for key in ("case", "op", "device")}
            failure = {**self.failure, **names, "index": i, "expected": False}
            failure.pop("known", None)
            lines[i] = compact(failure)
            counts.update({"pass": -1, failure["status"]: 1})
        day = datetime.date(2026, 1, 1) + datetime.timedelta(night)
        self.head["run"] |= {"id": f"night {night}", "started": f"{day}T02:00:00Z"}
        self.head["summary"] = {status: counts[status] for status in self.head["summary"]}
        self.head["devices"][0]["details"]["driver"] = f"41.{night // 30}"
        path.write_text(compact(self.head)[:-1] + ',"results":[\n' + ",\n".join(lines) + "\n]}\n")


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def add(report: Path, site: Path) -> tuple[float, float]:
    """Wall and CPU seconds."""
    wall, cpu = time.perf_counter(), children_cpu()
    command = [str(BIN / "oprig"), "dashboard", str(report), "--out", str(site)]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - wall, children_cpu() - cpu


def parse(report: Path) -> tuple[float, float]:
    wall, cpu = subprocess.check_output([str(BIN / "parse-timer"), str(report)]).split()
    return float(wall), float(cpu)


# From the start of the navigation until the frame that shows the view has been painted.
PAINTED = """
    const done = arguments[0];
    const painted = () => requestAnimationFrame(() => setTimeout(() => done(performance.now())));
    new PerformanceObserver(painted).observe({type: "mark", buffered: true});
"""


def time_page(browser: Browser, site: Path, view: str, values: Json) -> tuple[float, float]:
    """Milliseconds until it is painted, and of CPU in the page's main thread."""
    command = browser.driver.execute_cdp_cmd
    browser.driver.get("about:blank")
    command("Network.clearBrowserCache", {})
    command("Performance.disable", {})
    command("Performance.enable", {"timeDomain": "threadTicks"})
    browser.driver.get(f"{(site / 'index.html').as_uri()}#{view}?{urlencode(values)}")
    wall = browser.driver.execute_async_script(PAINTED)
    metrics = {m["name"]: m["value"] for m in command("Performance.getMetrics", {})["metrics"]}
    assert "cannot be shown" not in browser.settle().text()
    return wall, metrics["TaskDuration"] * 1000


def time_pages(site: Path, nights: Nights) -> None:
    rng = random.Random(0)
    failures = [r for r in nights.results if "picture" in r]
    cases = rng.sample(nights.results, 5) + rng.sample(failures, 5)
    views: dict[str, list[tuple[str, Json]]] = {
        "first view": [("tonight", {})] * 7,
        "a case": [("case", {"id": r["case"], "device": r["device"]}) for r in cases],
        "an op": [("op", {"op": "Conv"})],
        "trends": [("trends", {})],
        "compare": [("compare", {})],
        "all cases": [("cases", {})],
    }
    browser = Browser()
    try:
        for name, addresses in views.items():
            walls, cpus = zip(*(time_page(browser, site, *one) for one in addresses), strict=True)
            print(
                f"{name}: median {statistics.median(walls):.0f} ms, most {max(walls):.0f}; "
                f"of CPU {statistics.median(cpus):.0f} ms, most {max(cpus):.0f}",
                flush=True,
            )
    finally:
        browser.close()


def megabytes(*files: Path) -> float:
    return sum(file.stat().st_size for file in files) / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nights", type=int, default=100)
    parser.add_argument("--results", type=int, default=50_000)
    parser.add_argument("--report", type=Path, help="a real report, in place of running nightly")
    parser.add_argument("--keep", type=Path, help="a new folder to move the site to")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        nights = Nights(arguments.report or real_report(folder / "real"), arguments.results)
        report, site = folder / "report.json", folder / "site"
        for night in range(1, arguments.nights + 1):
            nights.write(night, report)
            wall, cpu = add(report, site)
            if night == 2 or night > arguments.nights - 6:
                peer_wall, peer_cpu = parse(report)
                print(
                    f"night {night}: {wall:.2f} s ({cpu:.2f} s of CPU); parse {peer_wall:.2f} s "
                    f"({peer_cpu:.2f}); ratio {wall / peer_wall:.2f} ({cpu / peer_cpu:.2f})",
                    flush=True,
                )
        print(
            f"a report {megabytes(report):.0f} MB, the index "
            f"{megabytes(site / 'history.sqlite'):.0f} MB, the site "
            f"{megabytes(*site.rglob('*.js')):.0f} MB"
        )
        if arguments.keep:
            site = Path(shutil.move(site, arguments.keep))
        time_pages(site.resolve(), nights)


if __name__ == "__main__":
    main()
