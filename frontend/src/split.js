import { h } from "./dom.js";

const LEAST = 0.12; // of the whole, so that no pane can be lost
const STEPS = { ArrowLeft: -0.05, ArrowUp: -0.05, ArrowRight: 0.05, ArrowDown: 0.05 };
const pane = (content) => h("div", { class: "ek-pane" }, content);

/** Two panes with a divider to drag. CSS says which way they lie, and the first one's `--share` until it is dragged. */
export function split(kind, label, first, second) {
  const divider = h("div", { class: "ek-divider", role: "separator", tabindex: 0, "aria-label": label, title: label });
  const element = h("div", { class: `ek-panes ${kind}` }, pane(first), divider, pane(second));
  const share = () => Number(getComputedStyle(element).getPropertyValue("--share"));

  function moveTo(wanted) {
    element.style.setProperty("--share", Math.min(Math.max(wanted, LEAST), 1 - LEAST));
    divider.ariaValueNow = Math.round(share() * 100);
  }

  divider.onpointerdown = (event) => divider.setPointerCapture(event.pointerId);
  divider.onpointermove = ({ pointerId, clientX, clientY }) => {
    if (!divider.hasPointerCapture(pointerId)) return;
    const { left, top, width, height } = element.getBoundingClientRect();
    moveTo(getComputedStyle(element).flexDirection === "row" ? (clientX - left) / width : (clientY - top) / height);
  };
  divider.onkeydown = (event) => {
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    moveTo(share() + STEPS[event.key]);
  };
  divider.ondblclick = () => element.style.removeProperty("--share");
  return element;
}
