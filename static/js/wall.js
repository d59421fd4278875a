// Loads the wall's scripts. It has the same queue, parts and polls as the other pages.
import { on } from "./htmx.js";
import "./queue.js";
import "./parts.js";
import "./connection.js";
import "./wall-days.js";
import "./wall-tiles.js";
import "./wall-touching.js";
import "./wall-copy.js";

// A wall shows what it last knew until it can know better. The queue reports its own refusals.
on("after:request", ({ response }, event) => {
  if (response.status >= 400) event.preventDefault();
});

document.body.toggleAttribute("data-live", true);
