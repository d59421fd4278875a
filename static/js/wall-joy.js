// The small rewards of the wall. With reduced motion there are none, and the colours say it all.
import { element } from "./dom.js";

const PIECES = 44;
const COLOURS = 8;

const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
const between = (least, most) => least + Math.random() * (most - least);

export function pop(tile) {
  if (isStill()) return;
  tile.querySelector(".face").animate({ scale: [0.93, 1.04, 1] }, 320);
  const wiggle = { rotate: ["0deg", "-14deg", "12deg", "0deg"], scale: [1, 1.35, 1.2, 1] };
  tile.querySelector(".picture")?.animate(wiggle, 520);
}

// Throws confetti from a column's badge. It lies outside the column, which may be redrawn.
export function celebrate(column) {
  if (isStill()) return;
  const badge = column.querySelector(".badge");
  badge.animate({ scale: [1, 1.3, 0.95, 1], rotate: ["0deg", "-12deg", "8deg", "0deg"] }, 700);
  const { left, top, width } = column.getBoundingClientRect();
  const shower = element("div", { className: "confetti", ariaHidden: "true" });
  Object.assign(shower.style, { left: `${left + width / 2}px`, top: `${top + 40}px` });
  document.body.append(shower);
  const falls = Array.from({ length: PIECES }, (_unused, number) => {
    const piece = element("i", { className: `hue${number % COLOURS}` });
    shower.append(piece);
    return toss(piece, Math.min(width, 420)).finished;
  });
  Promise.allSettled(falls).then(() => shower.remove());
}

function toss(piece, spread) {
  const across = between(-0.9, 0.9) * spread;
  const at = (x, y, turns) => `translate(${x}px, ${y}px) rotate(${turns}turn)`;
  const turns = between(-3, 3);
  return piece.animate(
    [
      { transform: at(0, 0, 0), easing: "ease-out" },
      { transform: at(across * 0.7, between(-90, 70), turns / 4), offset: 0.2, easing: "ease-in" },
      { opacity: 1, offset: 0.75 },
      { transform: at(across, between(260, 560), turns), opacity: 0 },
    ],
    { duration: between(1500, 2400), fill: "forwards" },
  );
}
