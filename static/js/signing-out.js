// Warns of the actions that are still waiting, and then erases all that the device holds.
import { isOffline } from "./connection.js";
import { eraseCopies } from "./copies.js";
import { _, ngettext } from "./i18n.js";
import { countUnsaved, erase } from "./queue.js";
import { complain } from "./trouble.js";

const warning = (count) =>
  ngettext(
    "{count} change on this device has not been saved. Sign out, and lose it?",
    "{count} changes on this device have not been saved. Sign out, and lose them?",
    count,
  );

addEventListener(
  "submit",
  async (event) => {
    const { target: form } = event;
    if (form.getAttribute("action") !== "/logout") return;
    event.preventDefault();
    event.stopPropagation();
    // The login would live on, with nothing to show for it.
    if (isOffline) return complain(_("Signing out needs a connection."));
    if (countUnsaved() && !confirm(warning(countUnsaved()))) return;
    // The answer asks for this too, but only a site with HTTPS is heeded.
    sessionStorage.clear();
    await Promise.allSettled([erase(), eraseCopies()]);
    form.submit();
  },
  { capture: true },
);
