// A button that decides something (`data-decides`) takes a click only once it has been on screen long enough to read.

const HOLD = 500; // ms; the longest double click on most systems

/** Makes the deciding buttons inside `area` deaf for a moment. */
export function hold(area) {
  for (const button of area.querySelectorAll("[data-decides]")) {
    button.readyAt = performance.now() + HOLD;
    button.ariaDisabled = true;
    clearTimeout(button.timer);
    button.timer = setTimeout(() => (button.ariaDisabled = null), HOLD);
  }
}

export function guardClicks(root) {
  let pressedAt = 0;

  function onClick(event) {
    const button = event.target.closest("button");
    if (!button) return;
    // The time of the press itself: a busy page hands over a click long after it was made. A key's click has no count.
    const madeAt = event.detail ? pressedAt : event.timeStamp;
    const early = madeAt < button.readyAt || event.detail > 1;
    if (early && "decides" in button.dataset) event.stopPropagation();
    else hold(root); // whatever this click moves under the pointer must not get the second half of it
  }

  function onKey(event) {
    if (event.repeat && event.key === "Enter" && event.target.matches("button")) event.preventDefault();
    if (event.key !== "Tab") return;
    // Whoever moves to another button has seen it.
    for (const button of root.querySelectorAll("[data-decides]")) button.readyAt = button.ariaDisabled = null;
  }

  root.addEventListener("pointerdown", (event) => (pressedAt = event.timeStamp), true);
  root.addEventListener("click", onClick, true);
  root.addEventListener("keydown", onKey, true);
}
