// Shows frames on a table that the server has drawn. It knows no rules: a frame says which cards
// and words go in which slot (see games/rulebook/frames.py).

const FLIGHT = 340; // milliseconds

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** Whole frames, from frames that each hold only the slots that changed. */
export function unpack(changes) {
  let [cards, text] = [{}, {}];
  return changes.map((change) => {
    cards = { ...cards, ...change.cards };
    text = { ...text, ...change.text };
    return { ...change, cards, text };
  });
}

export class Board {
  constructor(element, cardNames) {
    this.element = element;
    this.cardNames = cardNames;
    const { marks, letters } = element.querySelector("[data-marks]").dataset;
    this.marks = new URLSearchParams(marks);
    this.letters = new URLSearchParams(letters);
  }

  /** Show a frame at once. */
  paint(frame) {
    for (const slot of this.element.querySelectorAll("[data-cards]")) {
      const cards = frame.cards[slot.dataset.cards];
      const codes = [...slot.children].map((card) => card.dataset.card);
      if (codes.join() !== cards.join()) slot.replaceChildren(...cards.map((c) => this.#draw(c)));
    }
    for (const slot of this.element.querySelectorAll("[data-text]")) {
      slot.textContent = frame.text[slot.dataset.text];
    }
    this.element.querySelector("[data-direction]")?.setAttribute("data-direction", frame.text.way);
    for (const seat of this.element.querySelectorAll("[data-seat]")) {
      seat.classList.toggle("active", Number(seat.dataset.seat) === frame.turn);
    }
  }

  /** Move the cards of the move that led to a frame. The caller then paints that frame. */
  async fly({ motion }, from = null) {
    if (!motion || stillness.matches) return;
    const seat = this.#box(`[data-seat="${motion.seat}"]`);
    const pile = this.#box(".pile");
    const source = motion.from_stock ? this.#box('[data-cards="stock"]') : (from ?? seat);
    const flown = await this.#carry(motion.laid, source, pile);
    if (motion.pile_goes) {
      const burns = motion.pile_goes === "out";
      const heap = this.element.querySelector(".pile");
      const cards = [...heap.children].map((card) => card.dataset.card).concat(motion.laid);
      // A flipped card or a burn stays in sight for a moment before the pile goes.
      if (motion.laid.length) await (burns ? this.#flare(pile) : this.#linger(heap));
      flown.forEach((card) => card.remove());
      heap.replaceChildren();
      flown.push(...(await this.#carry(cards.slice(-5), pile, burns ? this.#box(".burned") : seat)));
    }
    flown.forEach((card) => card.remove());
  }

  /** Cut short whatever is in the air. */
  land() {
    for (const animation of this.element.getAnimations({ subtree: true })) {
      if (!(animation instanceof CSSAnimation)) animation.finish();
    }
  }

  #draw(code) {
    const card = document.createElement("span");
    card.className = "card";
    card.dataset.card = code;
    if (code in this.cardNames) {
      card.setAttribute("role", "img");
      card.setAttribute("aria-label", this.cardNames[code]);
    }
    if (this.letters.has(code[0])) card.dataset.letter = this.letters.get(code[0]);
    if (this.marks.has(code[0])) {
      card.appendChild(document.createElement("i")).dataset.mark = this.marks.get(code[0]);
    }
    return card;
  }

  #box(selector) {
    return this.element.querySelector(selector).getBoundingClientRect();
  }

  /** The transform that centres `item`, which lies at the table's corner, on `box`. */
  #over(item, box, shift = 0) {
    const table = this.element.getBoundingClientRect();
    const x = box.x + (box.width - item.offsetWidth) / 2 - table.x + shift;
    const y = box.y + (box.height - item.offsetHeight) / 2 - table.y;
    return `translate(${x}px, ${y}px)`;
  }

  #add(item) {
    item.setAttribute("aria-hidden", "true");
    this.element.append(item);
    return item;
  }

  async #carry(codes, from, to) {
    const cards = codes.map((code) => this.#add(this.#draw(code)));
    const flights = cards.map((card, index) => {
      card.classList.add("flying");
      const shift = (index - (cards.length - 1) / 2) * card.offsetWidth * 0.44;
      const path = [`${this.#over(card, from)} rotate(-14deg) scale(0.7)`, this.#over(card, to, shift)];
      const timing = { duration: FLIGHT, easing: "cubic-bezier(.2, .7, .3, 1)", fill: "both" };
      return card.animate({ transform: path }, timing).finished;
    });
    await Promise.allSettled(flights);
    return cards;
  }

  async #flare(box) {
    const flare = this.#add(document.createElement("span"));
    flare.className = "flare";
    const at = this.#over(flare, box);
    const keyframes = { opacity: [0, 1, 0], transform: [`${at} scale(0.4)`, `${at} scale(1.3)`] };
    await flare.animate(keyframes, 1.4 * FLIGHT).finished;
    flare.remove();
  }

  #linger(heap) {
    return heap.animate({ translate: ["0", "-4px", "4px", "-4px", "0"] }, 1.6 * FLIGHT).finished;
  }
}
