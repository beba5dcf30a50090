// Controls that keep their value in the address. `data-focus` names one across redraws.

// `options` are pairs of a value and its text.
function choice(label, name, options, chosen, choose) {
  const all = options.some(([value]) => value === chosen) ? options : [...options, [chosen, chosen]];
  return h("label.picker", h("span", label), h("select", {"data-focus": name, onchange: ({target}) => choose(target.value)},
    all.map(([value, text]) => h("option", {value, selected: value === chosen}, text))));
}

// The value `otherwise` stays out of the address.
function picker(label, name, options, otherwise = "") {
  return choice(label, name, options, address.get(name, otherwise),
    (value) => address.set({[name]: value === otherwise ? null : value}));
}

function filterPicker(label, name, values, textOf = (value) => value) {
  return picker(label, name, [["", "All"], ...values.filter(Boolean).map((value) => [value, textOf(value)])]);
}

function searchBox(label, name) {
  let timer;
  const oninput = ({target}) => {
    clearTimeout(timer);
    const view = address.view;
    target.dataset.typed = "yes";
    timer = setTimeout(() => {
      delete target.dataset.typed;
      if (view === address.view) address.replace({[name]: target.value || null});
    }, 150);
  };
  return h("input", {type: "search", placeholder: label, "aria-label": label, value: address.get(name),
    spellcheck: "false", "data-focus": name, oninput});
}

// Tells whether texts hold all the words of a search, in any case. In a word, * stands for anything.
function matcher(search) {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean).map((word) => word.split("*"));
  if (!words.length) return () => true;
  return (...texts) => {
    const text = texts.join(" ").toLowerCase();
    return words.every((parts) => {
      let from = 0;
      return parts.every((part) => {
        const at = text.indexOf(part, from);
        from = at + part.length;
        return at >= 0;
      });
    });
  };
}

// Whether an item has, under each of these names, the value that the address asks for.
function chosenBy(...names) {
  const asked = names.filter((name) => address.get(name)).map((name) => [name, address.get(name)]);
  return (item) => asked.every(([name, value]) => item[name] === value);
}

function copyBox(text) {
  const code = h("code", text);
  const onclick = async ({target}) => {
    getSelection().selectAllChildren(code);
    // There is no clipboard API on a server without TLS.
    const copied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
    target.textContent = copied || document.execCommand("copy") ? "Copied" : "Selected";
  };
  return h(".command", code, h("button", {type: "button", "aria-live": "polite", onclick}, "Copy"));
}
