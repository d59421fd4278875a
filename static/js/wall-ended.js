// Erases all that a device holds of a link that has ended.
import "./outbox.js";
import { eraseCopy, folder } from "./wall-erasing.js";

eraseCopy();
for (const { key, path } of await outbox.all()) if (path.startsWith(folder)) outbox.remove(key);
