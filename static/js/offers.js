// Works out what to offer for the text at the caret, from the server's completions.

const MOST_OFFERS = 6;
// As in quick add's grammar, a mark begins a word. So "C#" and an email address have none.
const MARK = /(?<!\S)[#+]|(?<![^\s,])@/g;
const QUOTES = '"“”„«»';

// Returns text as it is compared: without case, accents or quotes, and with hyphens as spaces.
const folded = (text) =>
  text
    .normalize("NFD")
    .replace(new RegExp(`[\\p{M}${QUOTES}]`, "gu"), "")
    .replace(/[\s_-]+/g, " ")
    .toLowerCase();

// Returns the offers whose name begins with what was typed, and then those with a word that does.
function matching(offers, typed) {
  const query = folded(typed);
  const places = [[], [], []];
  for (const offer of offers) {
    const name = folded(offer.name);
    if (name === query) places[0].push(offer);
    else if (name.startsWith(query)) places[1].push(offer);
    else if (name.replaceAll("(", "").includes(` ${query}`)) places[2].push(offer);
  }
  return places.flat().slice(0, MOST_OFFERS);
}

// Returns the list that a line's first #name means, as quick add reads it, if it names one.
function listNamedIn(line, lists) {
  const longestFirst = lists.toSorted((one, other) => other.name.length - one.name.length);
  for (const { index } of line.matchAll(/(?<!\S)#/g)) {
    const found = longestFirst.find(({ name }) => spelling(name).test(line.slice(index + 1)));
    if (found) return found;
  }
}

function spelling(name) {
  const words = name.split(/\s+/).map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const quoted = `[${QUOTES}]${words.join(" ")}[${QUOTES}]`;
  return new RegExp(`^(?:${words.join("[ _-]?")}|${quoted})(?![^\\s,.!])`, "i");
}

// Returns all that a mark can stand for. `others` is the rest of its line.
function choicesFor(mark, others, known, listId) {
  if (mark === "+") return known.tags;
  const named = listNamedIn(others, known.lists);
  // A line goes in only one list.
  if (mark === "#") return named ? [] : known.lists;
  const list = named ?? known.lists.find(({ id }) => id === listId);
  return list?.people ?? [];
}

// Returns the offers for a caret in `text`, and the `start` and `end` of what one would replace.
export function offersAt(text, caret, known, listId) {
  const before = text.slice(0, caret).split("\n").at(-1);
  const after = text.slice(caret).split("\n")[0];
  const lineStart = caret - before.length;

  const mark = [...before.matchAll(MARK)].at(-1);
  if (!mark) {
    const isOffered = !after.trim() && (before.trim() || !text);
    const offers = isOffered ? matching(known.items, before.trimStart()) : [];
    return { offers, start: lineStart, end: caret + after.length };
  }

  const typed = before.slice(mark.index + 1);
  if (/^\s/.test(typed)) return { offers: [] };
  // A name that is being corrected is replaced whole. A word that a new mark touches is not.
  const choices = choicesFor(mark[0], before.slice(0, mark.index) + after, known, listId);
  const restOfWord = after.match(/^[^\s,]*/)[0];
  const isInsideName = typed && restOfWord && matching(choices, typed + restOfWord).length;
  const end = isInsideName ? caret + restOfWord.length : caret;
  return { offers: matching(choices, typed), start: lineStart + mark.index, end };
}
