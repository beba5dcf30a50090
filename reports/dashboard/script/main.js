// The frame around the views, and the choice between them.

// The tab that each belongs under, and what builds it.
const VIEWS = new Map([
  ["tonight", ["tonight", tonightView]],
  ["changes", ["tonight", changesView]],
  ["ops", ["ops", opsView]],
  ["op", ["ops", opView]],
  ["trends", ["trends", trendsView]],
  ["compare", ["compare", compareView]],
  ["cases", ["cases", casesView]],
  ["case", ["cases", caseView]],
]);
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
// Which redraw is the latest, and what the last one showed.
let turn = 0;
let showing;

// A browser may refuse storage to a page from a file.
function storedTheme(theme) {
  try {
    if (theme) localStorage.setItem("oprig-theme", theme);
    return localStorage.getItem("oprig-theme");
  } catch {
    return theme;
  }
}

function setTheme(chosen) {
  document.documentElement.dataset.theme = storedTheme(chosen) ?? (prefersDark.matches ? "dark" : "light");
}

function runPicker(run) {
  const options = site.runs.map((one) => [one.key, runName(one)]).reverse();
  return choice("Run", "run", options, run.key, (key) => address.set({run: key}));
}

function topBar(run) {
  const tabs = [["tonight", site.history ? "Tonight" : "Run"], ["ops", "Ops"], site.history && ["trends", "Trends"],
    ["compare", "Compare"], ["cases", "Cases"]].filter(Boolean);
  const other = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
  const onsubmit = (event) => {
    event.preventDefault();
    location.hash = address.of("cases", {q: event.target.elements[0].value || null});
  };
  return h(".inner",
    h("button.skip", {type: "button", onclick: () => document.getElementById("view").focus()}, "Skip to the content"),
    h("a.brand", {href: "#tonight"}, h("span.logo", icon("range")), "oprig"),
    h("nav", {"aria-label": "Views"}, tabs.map(([view, text]) => h("a", {
      href: address.of(view), "aria-current": VIEWS.get(address.view)?.[0] === view && "page",
    }, text))),
    h("form", {role: "search", onsubmit}, h("input", {type: "search", placeholder: "Search cases", "aria-label": "Search all cases"})),
    site.runs.length > 1 && runPicker(run),
    h("button.theme", {type: "button", "aria-label": `Use the ${other} theme`, title: `Use the ${other} theme`, "data-focus": "theme",
      onclick: () => { setTheme(other); show(); }}, icon("contrast")));
}

// Puts the new page in place. On the same view, the focus and what is being typed stay.
function replacePage(bar, content) {
  const main = document.getElementById("view");
  const active = document.activeElement;
  const subject = keyOf(address.view, address.get("id"), address.view === "op" ? address.get("op") : "");
  if (bar) document.getElementById("bar").replaceChildren(bar);
  main.replaceChildren(h(`.page.view-${VIEWS.has(address.view) ? address.view : "unknown"}`, content));
  const same = [...document.querySelectorAll("[data-focus]")].find((element) => element.dataset.focus === active.dataset.focus);
  if (subject === showing && same) {
    same.focus({preventScroll: true});
    if (same.type === "search") {
      if (active.dataset.typed) same.value = active.value;
      same.setSelectionRange(active.selectionStart, active.selectionEnd);
    }
  } else if (showing !== undefined) {
    if (subject !== showing) scrollTo(0, 0);
    main.focus({preventScroll: true});
  }
  showing = subject;
}

async function show() {
  const mine = ++turn;
  const main = document.getElementById("view");
  main.setAttribute("aria-busy", "true");
  address.read();
  let bar;
  try {
    if (!site) await loadSite();
    if (!site.runs.length) throw new Error("This site has no run yet.");
    bar = topBar(site.runs.find((run) => run.key === address.get("run")) ?? site.latest);
    if (!VIEWS.has(address.view)) throw new Error(`There is no view called ${address.view}.`);
    const content = await VIEWS.get(address.view)[1](findRun(address.get("run")));
    if (mine !== turn) return;
    replacePage(bar, content);
    await drawCharts();
  } catch (error) {
    if (mine !== turn) return;
    // Anything but a plain Error is a fault of this script.
    if (error.constructor !== Error) console.error(error);
    replacePage(bar, [heading("This cannot be shown"), notice("fail", error.message), h("p", h("a", {href: "#tonight"}, "Go to the latest run"))]);
  }
  if (mine !== turn) return;
  main.dataset.shows = location.hash;
  main.setAttribute("aria-busy", "false");
  performance.mark("shown");
}

setTheme();
prefersDark.addEventListener("change", () => { setTheme(); show(); });
addEventListener("hashchange", show);
show();
