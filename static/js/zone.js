// Tells the server this browser's time zone, on signing in and whenever it changes, and its formats.
import { refresh } from "./htmx.js";

const current = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

for (const input of document.getElementsByName("browser_zone")) input.value = current();
for (const link of document.querySelectorAll("a[data-with-zone]")) {
  const url = new URL(link.href);
  url.searchParams.set("browser_zone", current());
  link.href = url;
}

// Intl knows of a device's own settings, which Accept-Language does not.
function noteFormats() {
  const { locale, hour12 } = Intl.DateTimeFormat(undefined, { hour: "numeric" }).resolvedOptions();
  const region = new Intl.Locale(locale);
  const week = region.getWeekInfo?.() ?? region.weekInfo;
  const formats = [locale, hour12 ? 12 : 24, week?.firstDay].join(".");
  document.cookie = `intl=${formats}; path=/; samesite=lax`;
}

// data-zone is what this browser last reported. Only a change is news.
async function report() {
  const { dataset } = document.body;
  if (dataset.zone === undefined || dataset.zone === current() || document.hidden) return;
  const token = document.querySelector("#act [name=csrf_token]").value;
  const body = new URLSearchParams({ zone: current(), csrf_token: token });
  const answer = await fetch("/settings/zone/report", { method: "POST", body }).catch(() => null);
  if (!answer?.ok) return;
  dataset.zone = current();
  refresh();
}

noteFormats();
report();
document.addEventListener("visibilitychange", report);
