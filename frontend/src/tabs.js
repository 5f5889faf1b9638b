import { h } from "./dom.js";

/** Tabs over `pages`, an object of elements by title. Left and right arrows move between them. */
export function tabs(pages, onSwitch) {
  const titles = Object.keys(pages);
  const heads = titles.map((title, index) => h("button", { role: "tab", onclick: () => open(index) }, title));
  const bodies = titles.map((title) => h("div", { role: "tabpanel", "aria-label": title }, pages[title]));

  function show(chosen) {
    heads.forEach((head, index) => {
      head.setAttribute("aria-selected", index === chosen);
      head.tabIndex = index === chosen ? 0 : -1;
      bodies[index].hidden = index !== chosen;
    });
  }

  function open(chosen) {
    show(chosen);
    heads[chosen].focus();
    onSwitch(chosen);
  }

  function onkeydown({ key, target }) {
    const by = { ArrowRight: 1, ArrowLeft: titles.length - 1 }[key];
    if (by) open((heads.indexOf(target) + by) % titles.length);
  }

  show(0);
  const bar = h("div", { class: "ek-tab-bar" }, h("div", { role: "tablist", onkeydown }, ...heads));
  return h("div", { class: "ek-tabs" }, bar, ...bodies);
}
