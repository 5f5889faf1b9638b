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
export function frame(el, kind) {
  const root = h("div", { class: `ek ek-${kind}` });
  // Keys belong to the widget, not to JupyterLab's shortcuts. Saving the notebook is the one exception.
  // (`data-lm-suppress-shortcuts` is not enough: with a button focused, "d d" would still delete the cell.)
  root.addEventListener("keydown", (event) => {
    if (!(event.key === "s" && (event.ctrlKey || event.metaKey))) event.stopPropagation();
  });
  el.append(root);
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
  return true;
}
