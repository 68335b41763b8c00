// All that a page says, to the eye or to a screen reader, and what does not fit.
() => {
  const SPOKEN = ["aria-label", "aria-description", "aria-valuetext", "alt", "title", "placeholder", "label"];
  const texts = [document.title];
  const overflowing = [];
  const root = document.documentElement;
  if (root.scrollWidth > innerWidth) overflowing.push(`the page, at ${root.scrollWidth} px`);

  for (const node of document.body.querySelectorAll("*")) {
    if (node.closest('script, style, code, [translate="no"]') || node.closest("[lang]").lang !== root.lang) continue;
    const own = [...node.childNodes].filter((child) => child.nodeType === Node.TEXT_NODE && child.data.trim());
    texts.push(...own.map((child) => child.data.trim()), ...SPOKEN.map((name) => node.getAttribute(name) ?? ""));
    for (const side of ["::before", "::after"]) {
      const { content } = getComputedStyle(node, side);
      if (content.startsWith('"')) texts.push(content);
    }

    let box = node;
    while (["inline", "contents"].includes(getComputedStyle(box).display)) box = box.parentElement;
    const { overflowX, textOverflow } = getComputedStyle(box);
    const { left, right, width } = box.getBoundingClientRect();
    const mayBeWider = ["auto", "scroll"].includes(overflowX) || textOverflow === "ellipsis" || width <= 1;
    if (mayBeWider || node instanceof SVGElement) continue;
    for (const text of own) {
      const range = document.createRange();
      range.selectNode(text);
      const drawn = range.getBoundingClientRect();
      if (drawn.width && (drawn.right > right + 1.5 || drawn.left < left - 1.5)) overflowing.push(text.data.trim());
    }
  }
  return { texts, overflowing };
}
