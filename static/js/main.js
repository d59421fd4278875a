// Every page works without these. They make it quicker, and keep it current.
import "./htmx.js";
import "./clicks.js";
import "./drag.js";
import "./focus.js";
import "./history.js";
import "./keys.js";
import "./live.js";
import "./preview.js";
import "./rows.js";
import "./toast.js";
import "./zone.js";
