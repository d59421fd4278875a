// The service worker. It shows what is pushed, and carries out Done and Snooze. It caches nothing.

const ICON = "/static/icon-192.png";

addEventListener("install", () => skipWaiting());

addEventListener("push", (event) => {
  const { title, body, tag, navigate, actions } = event.data.json().notification;
  const links = Object.fromEntries(actions.map((each) => [each.action, each.navigate]));
  const buttons = actions.map(({ action, title }) => ({ action, title }));
  const options = { body, tag, icon: ICON, actions: buttons, data: { navigate, links } };
  // Only a to-do's tag comes again on purpose, as a nag, and should sound again.
  const isTodo = tag.startsWith("todo-");
  event.waitUntil(registration.showNotification(title, { ...options, renotify: isTodo, requireInteraction: isTodo }));
});

addEventListener("notificationclick", (event) => {
  const { notification, action } = event;
  notification.close();
  event.waitUntil(action ? answer(notification, notification.data.links[action]) : clients.openWindow(notification.data.navigate));
});

// If it does not get through, the notification comes back, so that it is not taken for done.
async function answer({ title, tag, actions, data }, url) {
  const response = await fetch(new URL(url).pathname, { method: "POST" }).catch(() => null);
  if (response?.ok) return;
  const isSpent = response?.status === 404;
  const body = isSpent ? "That no longer works from here. Open your list." : "That was not saved: the site could not be reached. Try again.";
  await registration.showNotification(title, { body, tag, data, icon: ICON, actions: isSpent ? [] : actions });
}
