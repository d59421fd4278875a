// Reads a typed number, so that it can be judged with no connection.
// The server's `checklist/numbers.py` has the last word, and the same rules.
import { _, decimalMark } from "./i18n.js";

const MOST_DIGITS = 15;
const WITH_THOUSANDS = /^-?[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*(?!\1)[.,]\d+$/;

function withoutUnit(text, unit) {
  const endings = [unit, unit.replace(/^°/, ""), "°"].filter((each) => /^\D/.test(each));
  const ending = endings.find((each) => text.toLowerCase().endsWith(each.toLowerCase()));
  return (ending && text.slice(0, -ending.length).trim()) || text;
}

// Returns the `number` or the `problem`. Digits of other scripts give NaN, for the server to read.
export function readNumber(given, unit = "") {
  const typed = withoutUnit(given.trim(), unit);
  const text = typed
    .replace(/^[-−–—‐‑－] ?/, "-")
    .replace(/^\+ ?/, "")
    .replace("，", ",")
    .replace(/[．٫]/, ".")
    .replace(WITH_THOUSANDS, (whole, mark) => whole.replaceAll(mark, ""));
  if (!/^-?(\p{Nd}+([.,]\p{Nd}*)?|[.,]\p{Nd}+)$/u.test(text))
    return { problem: _("“{typed}” is not a number. Type one such as 4, -18 or 3.5.", { typed }) };
  const [, mark = decimalMark] = text.match(/^-?[1-9]\d{0,2}([.,])\d{3}$/) ?? [];
  if (mark !== decimalMark) {
    const [whole, fraction] = [text.replace(mark, ""), text.replace(mark, decimalMark)];
    const values = { typed, whole, fraction };
    return { problem: _("“{typed}” can be read in two ways. Type {whole} or {fraction}.", values) };
  }
  if (text.replace(/[-.,]/g, "").length > MOST_DIGITS)
    return { problem: _("A number can have {most} digits at most.", { most: MOST_DIGITS }) };
  return { number: Number(text.replace(",", ".")) };
}
