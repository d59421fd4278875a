// Keeps the wall's clock, and shows whichever of the days that it holds is today.
import { on, refresh } from "./htmx.js";
import { serverNow } from "./time.js";

const clock = document.getElementById("clock");
const pages = [...document.querySelectorAll(".day-page")];
// It sends "turned" when another day is shown.
export const days = new EventTarget();

const timesOf = (page) => page.querySelector(".date").dataset;
export const shownDay = () => pages.find((page) => !page.hidden);
export const startOf = (page) => Number(timesOf(page).from);

function timeInWords() {
  const { zone: timeZone, clock: hours } = document.getElementById("asking").dataset;
  const options = { timeZone, hour: "numeric", minute: "2-digit", hourCycle: "h12" };
  if (hours === "24") Object.assign(options, { hour: "2-digit", hourCycle: "h23" });
  return new Date(serverNow()).toLocaleTimeString(document.documentElement.lang, options);
}

function show() {
  const time = timeInWords();
  if (clock.textContent !== time) clock.textContent = time;
  // The last page says that the wall has run out of days.
  const today = pages.find((page) => serverNow() < Number(timesOf(page).until)) ?? pages.at(-1);
  if (!today.hidden) return;
  for (const page of pages) page.hidden = page !== today;
  days.dispatchEvent(new Event("turned"));
  if (today !== pages[0]) refresh();
}

// A timer for midnight itself would not survive the device's sleep.
setInterval(show, 1000);
document.addEventListener("visibilitychange", show);
on("after:swap", show);
on("finally:request", show);
show();
