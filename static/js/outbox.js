// Where queued actions are stored, and how one is sent. The pages and the service worker share it,
// and the worker cannot import, so it has no exports. Later releases must read what it has stored.
//
// An entry has a `key`, its `account`, its `number` in the order, the time `at` which it was done,
// and the `path` and `fields` of its form. It waits until it has a `sentAt` or a `reason`.

globalThis.outbox = (() => {
  let opened;

  const promised = (request) =>
    new Promise((resolve, reject) => {
      request.addEventListener("success", () => resolve(request.result));
      request.addEventListener("error", () => reject(request.error));
    });

  async function open() {
    const request = indexedDB.open("recurring");
    request.onupgradeneeded = () => request.result.createObjectStore("queue", { keyPath: "key" });
    const database = await promised(request);
    // Safari closes it while a page is in the background, and signing out deletes it.
    database.onclose = () => {
      opened = null;
    };
    return database;
  }

  async function store(mode) {
    opened ??= open();
    return (await opened).transaction("queue", mode).objectStore("queue");
  }

  const changes = new BroadcastChannel("queue");

  async function write(change) {
    const queue = await store("readwrite");
    await change(queue);
    await new Promise((resolve, reject) => {
      queue.transaction.oncomplete = resolve;
      queue.transaction.onabort = () => reject(queue.transaction.error);
    });
    changes.postMessage("changed");
  }

  const REFUSALS = [400, 403, 404, 409, 410, 413, 422, 500];

  return {
    onChange: (listener) => changes.addEventListener("message", listener),
    add: (entry) => write((queue) => queue.add(entry)),
    remove: (key) => write((queue) => queue.delete(key)),
    clear: () => write((queue) => queue.clear()),
    isWaiting: (entry) => !entry.sentAt && !entry.reason,

    // One that has been removed meanwhile stays removed. One that was sent twice keeps its first
    // time, or a page that shows it already would have it drawn over again.
    update: (key, values) =>
      write(async (queue) => {
        const entry = await promised(queue.get(key));
        if (entry && !entry.sentAt) queue.put({ ...entry, ...values });
      }),

    async all() {
      const entries = await promised((await store("readonly")).getAll());
      return entries.sort((one, other) => one.number - other.number);
    },

    headersOf: (entry) => ({
      "HX-Request": "true",
      "Recurring-Key": entry.key,
      "Recurring-Account": entry.account,
      "Recurring-Acted-At": String(entry.at),
    }),

    // Sends an entry with no page to draw. Returns the answer's status, and its outcome.
    async send(entry) {
      const response = await fetch(entry.path, {
        method: "POST",
        headers: { ...this.headersOf(entry), "Recurring-Background": "true" },
        body: new URLSearchParams(entry.fields),
        signal: AbortSignal.timeout(20_000),
      });
      const outcome = this.outcomeOf(entry, response, await response.text());
      return { status: response.status, outcome };
    },

    // Returns the values that an answer gives its entry, or null if that must go on waiting.
    outcomeOf(entry, { status, ok, redirected, headers }, text) {
      if (headers.get("Recurring-Key") !== entry.key) return null;
      if (ok || redirected) return { sentAt: Number(headers.get("Recurring-Now")) };
      if (!REFUSALS.includes(status)) return null;
      const stated = headers.get("Recurring-Reason");
      return { reason: stated ? decodeURIComponent(stated) : text, canRetry: status === 500 };
    },
  };
})();
