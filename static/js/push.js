// "Remind me on this device": subscribes this browser to Web Push, or says what it lacks.
import { send } from "./act.js";
import { registered } from "./copies.js";
import { _ } from "./i18n.js";

// An iPad says that it is a Mac.
const isTouchMac = /Mac/.test(navigator.userAgent) && navigator.maxTouchPoints > 1;
const isApple = /iPhone|iPad/.test(navigator.userAgent) || isTouchMac;

// Returns why this browser cannot take reminders, or "" if it can.
function whatItLacks() {
  if (!isSecureContext)
    return _(
      "Browser reminders need HTTPS, which this site does not have. Email and ntfy work without it.",
    );
  if ("PushManager" in window && "serviceWorker" in navigator) return "";
  if (isApple)
    return _(
      "On an iPhone or iPad, first put Recurring on the Home Screen: in Safari, tap Share, then Add to Home Screen. Open it from there, and press this button again. It needs iOS 16.4 or later.",
    );
  return _(
    "This browser cannot show reminders, which is usual in a private window. Email and ntfy work anywhere.",
  );
}

// Subscribes this browser and tells the site. Returns what to say if that is not allowed, or "".
async function subscribe(key) {
  // First, since Safari asks only straight after a tap.
  if ((await Notification.requestPermission()) !== "granted")
    return _(
      "Notifications are blocked for this site. Allow them in your browser’s settings, then try again.",
    );
  if (!(await registered)) throw new Error(_("its service worker did not start"));
  const { pushManager } = await navigator.serviceWorker.ready;
  // One that the site does not list may be dead, or made with another site's key.
  const old = document.querySelector("[data-this-device]")
    ? null
    : await pushManager.getSubscription();
  await old?.unsubscribe();
  const subscription = await pushManager.subscribe({
    userVisibleOnly: true,
    applicationServerKey: key,
  });
  const { endpoint, keys } = subscription.toJSON();
  const fields = { type: "webpush", endpoint, ...keys, replaces: old?.endpoint ?? "" };
  send("/settings/channels", Object.entries(fields));
  return "";
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-push]");
  if (!button) return;
  const failed = (error) =>
    _("This browser could not reach its push service: {reason}", { reason: error.message });
  const said = whatItLacks() || (await subscribe(button.dataset.push).catch(failed));
  document.getElementById("push-help").textContent = said;
});

// The service worker does the renewing, since it must also do it when no page is open.
async function askToRenew() {
  if (document.hidden || !document.body.dataset.user || whatItLacks()) return;
  if (Notification.permission === "granted") (await registered)?.active?.postMessage("renew");
}

askToRenew();
document.addEventListener("visibilitychange", askToRenew);
