// A link marked data-copy puts its address on the clipboard, and says so.

import { gettext, pgettext } from "../common/words.js";
import { copy } from "../scoring/clipboard.js";

const SAID_MS = 2_000;

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-copy]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  link.focus();
  try {
    await copy(link.href);
  } catch {
    return void prompt(gettext("Copy this link:"), link.href);
  }
  link.dataset.copy ||= link.textContent;
  link.setAttribute("aria-live", "polite");
  link.textContent = pgettext("a link", "Copied");
  setTimeout(() => (link.textContent = link.dataset.copy), SAID_MS);
});
