// Hands a result's picture to the phone's share sheet. Without one, it is saved and its link copied.

import { gettext } from "../common/words.js";
import { copy } from "../scoring/clipboard.js";

const PATIENCE_MS = 8_000;
const [send, save, copyLink, said] = ["send", "save", "copy", "said"].map((id) => document.getElementById(`result-${id}`));
const { link, caption } = send.dataset;

// An iPhone opens its share sheet only straight from a tap, so the file is fetched beforehand.
let file = null;
let version = null;

async function fetchPicture() {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const reply = await fetch(save.href, { signal: patience.signal });
    if (reply.status === 404) return linkHasEnded();
    if (reply.ok) {
      const latest = reply.headers.get("ETag");
      if (version && latest !== version) return location.reload(); // the result has been corrected
      version = latest;
      file = new File([await reply.blob()], save.download, { type: "image/png" });
    }
  } catch {
    // With no signal, the link can still be sent.
  }
  send.textContent = files() ? gettext("Send the picture") : gettext("Send the link");
  send.disabled = false;
}

function linkHasEnded() {
  send.hidden = save.hidden = copyLink.hidden = true;
  said.textContent = gettext("This link no longer works. Share the result again to get a new one.");
}

const files = () => (file && navigator.canShare?.({ files: [file] }) ? [file] : null);

function copyTheLink(done) {
  copy(link).then(
    () => (said.textContent = done),
    () => prompt(gettext("Copy this link:"), link),
  );
}

copyLink.hidden = false;
copyLink.addEventListener("click", () => copyTheLink(gettext("Link copied.")));

if (navigator.share) {
  send.hidden = false;
  save.classList.remove("primary");
  send.addEventListener("click", () => {
    const message = files() ? { files: files(), text: `${caption}\n${link}` } : { text: caption, url: link };
    navigator.share(message).catch(({ name }) => {
      const unwanted = ["AbortError", "InvalidStateError"].includes(name); // cancelled, or tapped twice
      if (!unwanted) said.textContent = gettext("This browser would not share it. Save the picture, or copy the link.");
    });
  });
} else {
  save.addEventListener("click", () => copyTheLink(gettext("The link is copied too, ready to paste.")));
}

fetchPicture();
document.addEventListener("visibilitychange", () => document.hidden || fetchPicture());
addEventListener("online", fetchPicture);
