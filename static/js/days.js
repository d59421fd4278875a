// Shows, of the week that the device has kept, the days that suit its clock.
// As Upcoming, those are today and later. As Today, they are today and what earlier days have left.
import { on } from "./htmx.js";
import { serverNow } from "./time.js";

const days = document.getElementById("days");
const taskOf = (row) => row.dataset.occurrence?.split("@")[0];

function show() {
  const view = location.pathname === "/upcoming" ? "upcoming" : "today";
  for (const each of document.querySelectorAll("[data-for]")) each.hidden = each.dataset.for !== view;
  document.querySelector(`[data-go=${view[0]}]`).ariaCurrent = "page";

  const sections = [...days.querySelectorAll("section")];
  const past = sections.filter((each) => Number(each.dataset.until) <= serverNow()).length;
  document.getElementById("past-the-days").hidden = past < sections.length;
  if (view === "upcoming") {
    sections.forEach((section, number) => section.toggleAttribute("hidden", number < past));
    return;
  }
  // Today has one row for a chore however many days it has waited, and it is the latest.
  const tasksShown = new Set();
  for (const [number, section] of [...sections.entries()].reverse()) {
    const rows = number > past ? [] : [...section.querySelectorAll("ul:not([hidden]) > .row")];
    for (const row of rows) row.hidden = tasksShown.has(taskOf(row));
    for (const task of rows.map(taskOf)) if (task) tasksShown.add(task);
    section.hidden = number !== past && rows.every((row) => row.hidden);
    section.style.order = sections.length - number;
  }
}

if (days) {
  show();
  document.title = `${document.querySelector("h1").innerText} · Recurring`;
  on("finally:request", show);
}
