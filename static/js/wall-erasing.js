// Erases the copy that a device keeps of a link's page.

// A link has its pages, its service worker and its copy under this path.
export const folder = location.pathname.match(/^\/wall\/\d+\//)[0];
// `offline-worker.js` knows it by the same name.
export const CACHE = `copies ${folder}`;

export async function eraseCopy() {
  await globalThis.caches?.delete(CACHE);
  const worker = await navigator.serviceWorker?.getRegistration(folder);
  // With none of its own, that is the worker of a login.
  if (worker?.scope.endsWith(folder)) await worker.unregister();
}
