// Loads the scripts. Every page works without them: they make it quicker, and keep it current.
// First, to see the controls as the person left them.
import "./early.js";
import "./htmx.js";
// Before the others, which must find a request's entry when they hear of it.
import "./queue.js";
import "./box.js";
import "./clicks.js";
import "./copying.js";
import "./days.js";
import "./drafts.js";
import "./editor.js";
import "./focus.js";
import "./forms.js";
import "./gestures.js";
import "./history.js";
import "./keys.js";
import "./menus.js";
import "./parts.js";
import "./pending.js";
import "./picking.js";
import "./push.js";
import "./renewing.js";
import "./sheet.js";
import "./signing-out.js";
import "./task-form.js";
import "./toast.js";
import "./trouble.js";
import "./zone.js";
