// Small helps for the home page and the group's pages. Each page works without them.

import { gettext } from "../common/words.js";
import { copy } from "./clipboard.js";
import "./sync.js";

for (const form of document.querySelectorAll("form[data-terms]")) {
  const { rules, rule, target } = form.elements;

  const label = () => {
    target.labels[0].textContent = rule.value === "first_to_wins" ? gettext("Wins needed") : gettext("Rounds to play");
    target.closest(".field").hidden = rule.value === "casual" && target.validity.valid;
  };
  const suggestTarget = () => {
    if (["3", "10"].includes(target.value)) target.value = rule.value === "first_to_wins" ? 3 : 10;
    label();
  };
  rules.addEventListener("change", () => {
    if (rule.value === "casual") return;
    rule.value = rules.dataset.races.split(" ").includes(rules.value) ? "first_to_wins" : "fewest_losses";
    suggestTarget();
  });
  rule.addEventListener("change", suggestTarget);
  label();
}

for (const link of document.querySelectorAll("a[data-share]")) {
  link.setAttribute("aria-live", "polite");
  link.addEventListener("click", (event) => {
    event.preventDefault();
    if (navigator.share) {
      navigator.share({ text: link.dataset.share, url: link.href }).catch(() => {}); // cancelled
      return;
    }
    link.focus();
    copy(link.href).then(
      () => (link.textContent = gettext("Link copied")),
      () => prompt(gettext("Copy this link:"), link.href),
    );
  });
}

for (const button of document.querySelectorAll("button[data-send]")) {
  const field = document.getElementById(button.dataset.send);
  button.hidden = false;
  button.setAttribute("aria-live", "polite");
  if (!navigator.share) button.textContent = gettext("Copy");
  button.addEventListener("click", () => {
    if (navigator.share) navigator.share({ text: field.value }).catch(() => {}); // cancelled
    else copy(field.value).then(() => (button.textContent = gettext("Copied")), () => field.select());
  });
}
