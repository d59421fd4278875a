// Loads the scripts. Every page works without them: they make it quicker, and keep it current.
import "./htmx.js";
import "./box.js";
import "./clicks.js";
import "./drafts.js";
import "./focus.js";
import "./forms.js";
import "./gestures.js";
import "./history.js";
import "./keys.js";
import "./menus.js";
import "./parts.js";
import "./picking.js";
import "./push.js";
import "./sheet.js";
import "./toast.js";
import "./trouble.js";
import "./zone.js";
