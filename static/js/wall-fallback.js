// Keeps the wall current in a browser that runs scripts, but is too old for the wall's own.
// It is written for such a browser.
setTimeout(function () {
  if (!document.body.hasAttribute("data-live")) location.reload();
}, 60000);
