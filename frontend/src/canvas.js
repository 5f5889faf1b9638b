import { button, fill, h } from "./dom.js";

const LABEL = 44 / 3; // px, the text of a diagram at its own size
// The least and the most that fitting makes of that text. A graph that would need less scrolls.
const IN_PAGE = [10.5, 18];
const IN_A_ROOM = [20.2, 48];

/** The diagram: fitted to its pane, with zoom. Graphviz has escaped the SVG's text. */
export function canvas() {
  const scroller = h("div", { class: "ek-scroller", tabindex: 0, role: "img" });
  const caption = h("div", { class: "ek-caption" });
  let zoom = null; // null fits the pane
  let whole = false; // whether to fit it however small that makes it
  let inRoom = false;
  let scale = 1;
  let chosen = null;
  let wanted = "n0"; // what to reveal once the pane has a size

  function resize() {
    const svg = scroller.querySelector("svg");
    if (!svg || !scroller.offsetWidth) return;
    const [width, height] = [svg.viewBox.baseVal.width * (4 / 3), svg.viewBox.baseVal.height * (4 / 3)];
    const fit = Math.min((scroller.offsetWidth - 8) / width, (scroller.offsetHeight - 16) / height);
    const [least, most] = inRoom ? IN_A_ROOM : IN_PAGE;
    scale = zoom ?? Math.min(Math.max(fit, whole ? 0 : least / LABEL), most / LABEL);
    Object.assign(svg.style, { width: `${width * scale}px`, height: `${height * scale}px` });
    if (wanted) reveal(wanted);
  }

  /** Scrolls the pane, never the notebook, until the node or edge with this class is in sight. */
  function reveal(tag) {
    const part = scroller.querySelector(`.${tag}`)?.getBoundingClientRect();
    const pane = scroller.getBoundingClientRect();
    wanted = pane.width && scroller.firstElementChild?.style.width ? null : tag;
    if (!part || wanted) return;
    if (part.top < pane.top || part.bottom > pane.bottom) {
      scroller.scrollTop += (part.top + part.bottom - pane.top - pane.bottom) / 2;
    }
    if (part.left < pane.left || part.right > pane.right) {
      scroller.scrollLeft += (part.left + part.right - pane.left - pane.right) / 2;
    }
  }

  function zoomTo(value) {
    const x = (scroller.scrollLeft + scroller.clientWidth / 2) / scroller.scrollWidth;
    const y = (scroller.scrollTop + scroller.clientHeight / 2) / scroller.scrollHeight;
    zoom = value && Math.min(Math.max(value, 0.02), 4);
    whole = true;
    resize();
    scroller.scrollLeft = x * scroller.scrollWidth - scroller.clientWidth / 2;
    scroller.scrollTop = y * scroller.scrollHeight - scroller.clientHeight / 2;
  }

  const zooms = h(
    "div",
    { class: "ek-zoom" },
    button("−", "Zoom out", () => zoomTo(scale / 1.4)),
    button("+", "Zoom in", () => zoomTo(scale * 1.4)),
    button("Fit", "Show the whole diagram", () => zoomTo(null)),
  );
  function onResize() {
    // A zoom that suited the page does not suit the room.
    if (inRoom !== Boolean(scroller.closest(":fullscreen"))) [inRoom, zoom, whole] = [!inRoom, null, false];
    wanted = chosen ?? wanted;
    resize();
  }
  new ResizeObserver(() => requestAnimationFrame(onResize)).observe(scroller);

  return {
    element: h("div", { class: "ek-canvas" }, caption, scroller, zooms),
    scroller,
    caption,
    draw({ svg, alt }) {
      scroller.setAttribute("aria-label", alt);
      if (fill(scroller, svg)) resize();
      if (!svg) scroller.textContent = alt;
    },
    /** `marks` says, for the class of each node and edge, how the run has used it. */
    mark(marks) {
      for (const shape of scroller.querySelectorAll(".node, .edge")) {
        const mark = marks[shape.classList[1]] ?? "";
        if (shape.dataset.mark !== mark) shape.dataset.mark = mark;
      }
    },
    /** Highlights the node or edge with this class, or none. */
    choose(tag) {
      chosen = tag;
      for (const shape of scroller.querySelectorAll(`.ek-chosen, .${tag}`)) {
        shape.classList.toggle("ek-chosen", shape.classList.contains(tag));
      }
      if (tag) reveal(tag);
    },
  };
}
