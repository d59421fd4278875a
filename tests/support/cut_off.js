// Lists the text that a reader would find cut off: clipped, broken inside a word, or too long for
// its field. It opens each fold and menu, and tries each kind of schedule.
() => {
  const found = new Set();
  // What is only for screen readers is one pixel high.
  const isTiny = (box) => box && (box.offsetHeight === 1 || isTiny(box.offsetParent));
  const isShown = (box) => box.checkVisibility() && !isTiny(box);
  const range = new Range();

  function linesOf(node, start = 0, end = node.length) {
    range.setStart(node, start);
    range.setEnd(node, end);
    return [...range.getClientRects()].filter((line) => line.width);
  }

  function isClipped(node, lines) {
    for (let box = node.parentElement; box; box = box.parentElement) {
      const { overflowX, position } = getComputedStyle(box);
      const { left, right, bottom } = box.getBoundingClientRect();
      const sticksOut = (line) => line.left < left - 1 || line.right > right + 1 || line.top > bottom - 2;
      if (/hidden|clip/.test(overflowX) && lines.some(sticksOut)) return true;
      if (position === "fixed") break;
    }
    return false;
  }

  function checkText(node) {
    const lines = linesOf(node);
    if (isClipped(node, lines)) found.add(`clipped: ${node.data.trim()}`);
    if (lines.length < 2) return;
    // An address or a secret may break anywhere, so only plain words count.
    for (const { 0: word, index } of node.data.matchAll(/(?<!\S)[\p{L}’]+(?=[.,:?]?(\s|$))/gu)) {
      const [first, ...rest] = linesOf(node, index, index + word.length);
      if (rest.some((line) => line.top > first.top)) found.add(`broken: ${word}`);
    }
  }

  function checkField(field) {
    const text = field.selectedOptions?.[0]?.text ?? field.placeholder;
    const style = getComputedStyle(field);
    const pen = new OffscreenCanvas(1, 1).getContext("2d");
    pen.font = `${style.fontSize} ${style.fontFamily}`;
    pen.letterSpacing = style.letterSpacing;
    const room = field.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
    if (text && pen.measureText(text).width > room + 2) found.add(`too long: ${text}`);
  }

  function check(within) {
    const texts = document.createTreeWalker(within, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const node = texts.currentNode;
      if (node.data.trim() && isShown(node.parentElement)) checkText(node);
    }
    [...within.querySelectorAll("select, [placeholder]")].filter(isShown).forEach(checkField);
  }

  for (const fold of document.querySelectorAll("details")) Object.assign(fold, { name: "", open: true });
  check(document.body);
  for (const menu of document.querySelectorAll("[popover]")) {
    menu.showPopover();
    check(menu);
    menu.hidePopover();
  }
  for (const kind of document.querySelectorAll("#kind option")) {
    kind.selected = true;
    check(kind.form);
  }
  return [...found];
}
