// Erases all that a device holds of a link that has ended. Its last ticks are sent first, since those
// made before its last day was over still count. It names any that are not saved.
import "./outbox.js";
import { _ } from "./i18n.js";
import { eraseCopy, folder } from "./wall-erasing.js";

function sayNotSaved({ words }) {
  const warning = document.createElement("p");
  const why = _("Tell whoever gave you the link.");
  warning.className = "warning";
  warning.textContent = _("“{title}” was not saved. {why}", { title: words, why });
  document.querySelector("main").append(warning);
}

async function outcomeOf(entry) {
  if (!outbox.isWaiting(entry)) return entry;
  const answer = await outbox.send(entry).catch(() => null);
  return answer?.outcome;
}

eraseCopy();
for (const entry of await outbox.all()) {
  if (!entry.path.startsWith(folder)) continue;
  const outcome = await outcomeOf(entry);
  if (!outcome?.sentAt) sayNotSaved(entry);
  // One that got no answer is tried again when this page is next opened.
  if (outcome) await outbox.remove(entry.key);
}
