// A link marked data-copy puts its address on the clipboard, and says so.

const SAID_MS = 2_000;

/** Browsers offer the clipboard only over HTTPS, and phones on a home network use plain HTTP. */
function copyTheOldWay(text) {
  const field = Object.assign(document.createElement("input"), { value: text, readOnly: true, className: "visually-hidden" });
  const focused = document.activeElement;
  focused.after(field);
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, text.length);
  const copied = document.execCommand("copy");
  field.remove();
  focused.focus({ preventScroll: true });
  return copied;
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-copy]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const copied = copyTheOldWay(link.href) || (await navigator.clipboard?.writeText(link.href).then(() => true, () => false));
  if (!copied) return void prompt("Copy this link:", link.href);
  link.dataset.copy ||= link.textContent;
  link.setAttribute("aria-live", "polite");
  link.textContent = "Copied";
  setTimeout(() => (link.textContent = link.dataset.copy), SAID_MS);
});
