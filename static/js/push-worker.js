// The part of the service worker that shows what is pushed, carries out Done and Snooze, and renews
// the subscription. The view that serves it defines MESSAGES, in the reader's language.

const ICON = "/static/icon-192.png";

addEventListener("push", (event) => {
  const { title, body, tag, navigate, actions } = event.data.json().notification;
  const links = Object.fromEntries(actions.map((each) => [each.action, each.navigate]));
  const buttons = actions.map(({ action, title }) => ({ action, title }));
  const options = { body, tag, icon: ICON, actions: buttons, data: { navigate, links } };
  // Only a to-do's tag comes again on purpose, as a nag, and should sound again.
  const isTodo = tag.startsWith("todo-");
  event.waitUntil(
    registration.showNotification(title, {
      ...options,
      renotify: isTodo,
      requireInteraction: isTodo,
    }),
  );
});

addEventListener("notificationclick", (event) => {
  const { notification, action } = event;
  notification.close();
  const { links, navigate } = notification.data;
  if (action) event.waitUntil(answer(notification, links[action]));
  else event.waitUntil(clients.openWindow(navigate));
});

// Sends Done or Snooze.
// If it does not get through, the notification comes back, so that it is not taken for done.
async function answer({ title, tag, actions, data }, url) {
  const response = await fetch(new URL(url).pathname, { method: "POST" }).catch(() => null);
  if (response?.ok) return;
  const refusal = { 404: MESSAGES.spent, 422: MESSAGES.unfinished }[response?.status];
  const body = refusal ?? MESSAGES.unreachable;
  await registration.showNotification(title, {
    body,
    tag,
    data,
    icon: ICON,
    actions: refusal ? [] : actions,
  });
}

addEventListener("pushsubscriptionchange", (event) =>
  event.waitUntil(renewInTurn(event.oldSubscription)),
);
addEventListener("message", (event) => {
  if (event.data === "renew") event.waitUntil(renewInTurn());
});

// Renews under a lock, since two tabs may ask at once.
// One that fails is tried again when the site is next opened.
function renewInTurn(old) {
  return navigator.locks.request("renew", () => renew(old)).catch(() => {});
}

// Sends the site this browser's subscription, if the one that it has is out of date.
async function renew(old) {
  const response = await askSite();
  if (!response.ok) return;
  const site = await response.json();
  const subscription = await liveSubscription(site, old);
  if (!subscription || (await digestOf(subscription.endpoint)) === site.endpoint_digest) return;
  const { endpoint, keys } = subscription.toJSON();
  const body = new URLSearchParams({
    endpoint,
    ...keys,
    replaces: old?.endpoint ?? "",
    csrf_token: site.csrf_token,
  });
  await askSite({ method: "POST", body });
}

// Returns a subscription that works, making one if need be, or null if none is wanted.
async function liveSubscription(site, old) {
  const { pushManager } = registration;
  const current = await pushManager.getSubscription();
  // A browser can go on offering a subscription that its push service has dropped.
  const isDead =
    current && site.is_gone && (await digestOf(current.endpoint)) === site.endpoint_digest;
  if (current && !isDead) return current;
  // The site has no channel for this browser, so the person removed it or never asked.
  if (!site.endpoint_digest && !old) return null;
  await current?.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: site.public_key });
}

// Calls the site about this browser's channel.
// It is no visit, and a browser that is signed out does not follow the way to the sign-in page.
function askSite(options) {
  return fetch("/settings/channels/browser", {
    headers: { "Recurring-Background": "1" },
    redirect: "manual",
    ...options,
  });
}

async function digestOf(text) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
