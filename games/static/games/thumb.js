// Allowing for a thumb: it takes time to land and to lift, and it bounces.

const BOUNCE_MS = 400;
const BOUNCE_PX = 16;
const CLICK_DELAY_MS = 400;
const LONGEST_PRESS_MS = 10_000; // in case the release is never heard

let pressed = false;
let releasing;
let last = { at: -Infinity };

/** Replacing a button between press and release would lose the tap, or move it to a neighbour. */
export const isPressing = () => pressed;
export const sinceLastTap = () => performance.now() - last.at;

/** Whether this click repeats the last: on its button, or on whatever has taken that one's place. */
export function isBounce(event, button) {
  const here = { at: event.timeStamp, id: button.id, x: event.clientX, y: event.clientY };
  const near = event.detail > 0 && Math.hypot(here.x - last.x, here.y - last.y) <= BOUNCE_PX;
  if (here.at - last.at < BOUNCE_MS && (here.id === last.id || near)) return true;
  last = here;
  return false;
}

export function watchPresses(root, onRelease) {
  const releaseAfter = (delay) => {
    clearTimeout(releasing);
    releasing = setTimeout(() => {
      pressed = false;
      onRelease();
    }, delay);
  };
  root.addEventListener("pointerdown", () => {
    pressed = true;
    releaseAfter(LONGEST_PRESS_MS);
  });
  // After the click has been handled, and any form submitted.
  addEventListener("click", () => releaseAfter(0));
  addEventListener("pointerup", () => releaseAfter(CLICK_DELAY_MS)); // a disabled name gives no click
  addEventListener("pointercancel", () => releaseAfter(0));
}
