// Every page works without these. They make it quicker, and keep it current.
import "./htmx.js";
import "./focus.js";
import "./live.js";
import "./preview.js";
import "./rows.js";
import "./toast.js";
import "./zone.js";
