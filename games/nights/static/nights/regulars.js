// Ticks or unticks a whole list of regulars.

import { gettext } from "../common/words.js";

for (const button of document.querySelectorAll("[data-tick-all]")) {
  const list = button.closest("[role=group]");
  const boxes = [...list.querySelectorAll("input")];
  const allTicked = () => boxes.every((box) => box.checked);
  const label = () => (button.textContent = allTicked() ? gettext("Untick all") : gettext("Tick all"));
  button.addEventListener("click", () => {
    const checked = !allTicked();
    for (const box of boxes) box.checked = checked;
    label();
  });
  list.addEventListener("change", label);
  addEventListener("pageshow", label);
  button.hidden = false;
}
