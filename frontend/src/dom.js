import { guardClicks, hold } from "./clicks.js";
import { guardKeys } from "./keys.js";

export const SILENT = "The kernel is busy, or not answering. If it was restarted, run this cell again.";

/** An element with its properties and children. A string child is always text, never markup. */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

export const button = (label, title, onclick) => h("button", { type: "button", title, onclick }, label);

/** The outside of every widget. */
export function frame(el, kind, signal) {
  const root = h("div", { class: `ek ek-${kind}` });
  guardKeys(root, signal);
  guardClicks(root);
  el.append(h("div", { class: "ek-holder" }, root));
  return root;
}

export function fullScreenButton(root) {
  const toggle = () => (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen());
  const control = button("Full screen", "Fill the screen, in larger type", toggle);
  root.onfullscreenchange = () => (control.textContent = document.fullscreenElement ? "Leave" : "Full screen");
  return control;
}

/** Shows HTML that Python has escaped. Unchanged HTML keeps its elements, and so its focus and scroll position. */
export function fill(element, html) {
  if (element.filledWith === html) return false;
  element.innerHTML = element.filledWith = html;
  hold(element);
  return true;
}
