// In the file that `palace replay --html` writes, does what the server does for the site's viewer:
// it heeds `seat` and `move` in the address. It runs before the viewer's own script.

const query = new URLSearchParams(location.search);
const eyes = [...document.querySelectorAll("template[data-eyes]")].find((each) => each.dataset.eyes === query.get("seat"));
if (eyes) document.querySelector("#viewer").replaceChildren(eyes.content.cloneNode(true));

addEventListener("load", () => {
  const scrubber = document.querySelector("#viewer [name=move]");
  scrubber.value = Number(query.get("move")) || 0;
  scrubber.dispatchEvent(new Event("input"));
});
