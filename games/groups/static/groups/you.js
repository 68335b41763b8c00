// Gives faces.css the word for the badge on the reader's own row, in the page's language.

document.documentElement.style.setProperty("--you", JSON.stringify(document.currentScript.dataset.you));
