// How every live page reaches the site: requests that give up, and news by stream or by polling.
// games/common/news.py is the server's half.

import { gettext } from "../common/words.js";

export const NO_SIGNAL = gettext("No signal. This page will catch up by itself.");
export const POLL_MS = 1_500;
const PUSHED_POLL_MS = 6_000; // while news is pushed, a poll only finds out that the signal has gone
const SHORTEST_PAUSE_MS = 200;
const PATIENCE_MS = 10_000; // a weak signal can take minutes to fail
const SILENCE_MS = 20_000; // the site repeats itself more often than this
const RETRY_MS = { first: 1_000, slowest: 60_000 };

/** Resolves to {status, ok, barred, headers, movedTo, text, json}. The status is 0 if the site did not answer. */
export async function request(url, { patience = PATIENCE_MS, ...options } = {}) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), patience);
  try {
    const response = await fetch(url, { ...options, signal: abort.signal });
    const { status, ok, headers } = response;
    // A proxy or a pub's sign-in page may answer anything, but will not have our headers.
    if (!headers.has("Content-Security-Policy")) return { status: 0 };
    const text = await response.text();
    const json = headers.get("Content-Type")?.startsWith("application/json") ? JSON.parse(text) : null;
    return { status, ok, barred: [403, 404].includes(status), headers, movedTo: response.redirected && response.url, text, json };
  } catch {
    return { status: 0 };
  } finally {
    clearTimeout(timer);
  }
}

export const parse = (markup) => new DOMParser().parseFromString(markup ?? "", "text/html");

/** Calls `ask` whenever the page may be behind. That resolves to whether the site answered, and `shown()` is
 * the page's revision. With no `stream`, it only polls. Returns a function that asks at once. */
export function keepUp({ stream, shown, ask, every = POLL_MS }) {
  let heard;
  let answered = false;
  let askedAt = -Infinity;
  const pushed = stream ? listen(stream, hear) : () => false;

  async function askNow() {
    askedAt = performance.now();
    answered = await ask();
  }

  function hear(revision) {
    heard = revision;
    if (heard !== shown()) askNow();
  }

  async function poll() {
    const started = performance.now();
    try {
      const resting = pushed() && answered && heard <= shown() && started - askedAt < PUSHED_POLL_MS;
      if (!document.hidden && !resting) await askNow();
    } finally {
      setTimeout(poll, Math.max(SHORTEST_PAUSE_MS, started + every - performance.now()));
    }
  }

  document.addEventListener("visibilitychange", () => !document.hidden && askNow());
  for (const type of ["online", "offline"]) addEventListener(type, askNow);
  poll();
  return askNow;
}

/** Calls `onNews(revision)` for each event, after `onUpdate` if an update was rendered for the page.
 * Returns a function that says whether events are coming. */
export function listen(url, onNews, onUpdate) {
  let source;
  let live = false;
  let timer;
  let retry = RETRY_MS.first;

  function close(reopenAfter) {
    source?.close();
    live = false;
    clearTimeout(timer);
    if (reopenAfter) timer = setTimeout(open, reopenAfter);
  }

  function open() {
    // A browser allows a site six connections, so tabs that are out of sight must not hold them.
    if (document.hidden) return close();
    close(SILENCE_MS);
    source = new EventSource(url);
    source.onmessage = ({ data }) => {
      [live, retry] = [true, RETRY_MS.first];
      clearTimeout(timer);
      timer = setTimeout(open, SILENCE_MS);
      onNews(Number(data));
    };
    source.addEventListener("update", ({ data }) => onUpdate(JSON.parse(data)));
    source.onerror = () => {
      close(retry);
      retry = Math.min(retry * 2, RETRY_MS.slowest);
    };
  }

  document.addEventListener("visibilitychange", open);
  addEventListener("online", open);
  addEventListener("offline", () => close(RETRY_MS.first));
  addEventListener("pagehide", () => close());
  addEventListener("pageshow", (event) => event.persisted && open());
  open();
  return () => live;
}
