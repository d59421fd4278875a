// Loaded only when htmx cannot be had. It reads the same attributes, for refreshes and previews.
// Forms and links are left to the browser.

const tell = (name, detail) => document.dispatchEvent(new CustomEvent(`htmx:${name}`, { detail, cancelable: true }));
const latest = new Map();

async function ask(source) {
  if (window.htmx || !source.isConnected) return;
  latest.get(source)?.abort();
  latest.set(source, new AbortController());
  const own = JSON.parse(source.getAttribute("hx-headers") ?? "{}");
  const request = { headers: { "HX-Request": "true", "HX-Source": `div#${source.id}`, ...own }, signal: latest.get(source).signal };
  const post = source.getAttribute("hx-post");
  if (post) Object.assign(request, { method: "POST", body: new URLSearchParams(new FormData(source.closest("form"))) });
  const ctx = { sourceElement: source, request };
  if (!tell("before:request", { ctx })) return;
  try {
    ctx.response = await fetch(post ?? source.getAttribute("hx-get"), request);
    ctx.text = await ctx.response.text();
  } catch (error) {
    return error.name === "AbortError" || tell("error", { ctx });
  }
  if (!tell("after:request", { ctx })) return;
  if (post) source.innerHTML = ctx.text;
  else swap(ctx);
}

function swap(ctx) {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: ctx.text });
  const tasks = [...content.querySelectorAll("[hx-swap-oob]")].map((fresh) => {
    const [style, selector = `#${fresh.id}`] = fresh.getAttribute("hx-swap-oob").split(":");
    return { fresh, style, target: document.querySelector(selector) };
  });
  tell("before:swap", { ctx, tasks });
  for (const { fresh, style, target } of tasks) {
    if (style === "delete") target?.remove();
    else if (style === "outerMorph") target?.replaceWith(fresh);
    else target?.insertAdjacentHTML(style, fresh.innerHTML);
  }
  tell("after:swap", { ctx });
  listen();
}

const heard = new WeakSet();

function listen() {
  for (const source of document.querySelectorAll("[hx-trigger]")) {
    if (heard.has(source)) continue;
    heard.add(source);
    for (const trigger of source.getAttribute("hx-trigger").split(", ")) {
      const [, name, every, from, delay] = trigger.match(/^(\w+)(?: (\d+)s)?(?: from:(\S+))?(?: delay:(\d+)ms)?/);
      let timer;
      const soon = () => (clearTimeout(timer), (timer = setTimeout(ask, delay, source)));
      if (every) setInterval(soon, every * 1000);
      else (from === "window" ? window : document.querySelector(from)).addEventListener(name, soon);
    }
  }
}

listen();
tell("after:process", {});
