// Brings the answer into view when a day of a task's calendar is picked.
import { on } from "./htmx.js";

on("after:swap", ({ sourceElement }) => {
  if (sourceElement.matches(".past-days a"))
    document.getElementById("why").scrollIntoView({ block: "nearest" });
});
