// Whatever scrolls or takes the keyboard after a wait gives way to a learner who has acted meanwhile.
// Otherwise the rest of their typing would land on a selected cell, where each letter is a shortcut that changes it.

let acts = 0;
for (const act of ["wheel", "keydown", "pointerdown", "touchstart"]) {
  window.addEventListener(act, () => acts++, { capture: true, passive: true });
}

/** Returns a function that tells whether the learner has pressed, clicked or scrolled since this call. */
export function watchLearner() {
  const before = acts;
  return () => acts !== before;
}
