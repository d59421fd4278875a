// Loads another page when this one has had its day: a copy once the site is back, any page after a
// new release or a change of account, and an offline Today when its day ends.
import { connection, isOffline } from "./connection.js";
import { hasCopyOf } from "./copies.js";
import { on } from "./htmx.js";
import { waiting } from "./queue.js";
import { isACopy, serverNow } from "./time.js";
import { isBeingUsed } from "./trouble.js";

const DAYS = "/offline/days";

const asking = () => document.getElementById("asking").dataset;
const ownAddress = () => document.querySelector("#act [name=back]").value;
const standsIn = () => isACopy && ownAddress() !== location.pathname + location.search;
let isLeaving = false;

// The worker would otherwise lose patience with a slow site again, and bring back this copy.
function tellTheWorker() {
  const worker = navigator.serviceWorker?.controller;
  if (!worker) return undefined;
  const { port1, port2 } = new MessageChannel();
  worker.postMessage("reachable", [port2]);
  return new Promise((resolve) => {
    port1.onmessage = resolve;
  });
}

async function renewIfOutOfDate() {
  const { release, account } = document.body.dataset;
  const isAnothers = !asking().sight.startsWith(`${account} `);
  const isOld = standsIn() || location.pathname === DAYS || asking().release !== release;
  const isBusy = isOffline || waiting().length || isBeingUsed();
  if (isLeaving || !(isAnothers || (isOld && !isBusy))) return;
  isLeaving = true;
  await tellTheWorker();
  if (location.pathname === DAYS) location.replace("/");
  else location.reload();
}

function turnTheDay() {
  const isOver = location.pathname === "/" && serverNow() >= Number(asking().until);
  if (!isOver || !isOffline || standsIn() || isBeingUsed()) return;
  if (hasCopyOf(DAYS)) location.replace(DAYS);
}

if (document.getElementById("asking")) {
  on("finally:request", renewIfOutOfDate);
  connection.addEventListener("lost", turnTheDay);
  turnTheDay();
}
