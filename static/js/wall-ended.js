// Erases all that a device holds of a link that has ended, and says what it had not yet saved.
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

eraseCopy();
for (const entry of await outbox.all()) {
  if (!entry.path.startsWith(folder)) continue;
  if (!entry.sentAt) sayNotSaved(entry);
  outbox.remove(entry.key);
}
