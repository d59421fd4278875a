import { calm, complain } from "./server.js";

// Fetched only once the page has loaded, so that an unreachable CDN delays nothing.
addEventListener("load", () => {
  const { htmx: src, htmxIntegrity: integrity } = document.body.dataset;
  const checked = integrity ? { integrity, crossOrigin: "anonymous" } : {};
  document.head.append(Object.assign(document.createElement("script"), { src, ...checked }));
});

// htmx swaps error answers in. Ours are a refused form, which is HTML, or else a message.
document.addEventListener("htmx:after:request", (event) => {
  const { response, text, sourceElement } = event.detail.ctx;
  const type = response.headers.get("Content-Type") ?? "";
  if (response.status < 400 || (response.status === 422 && type.includes("html"))) {
    calm();
    sourceElement.closest("[hx-morph-skip]")?.removeAttribute("hx-morph-skip");
  } else {
    event.preventDefault();
    complain(response.status, type.includes("plain") ? text : "The server failed, so that was not saved.");
  }
});

document.addEventListener("htmx:error", ({ detail }) => {
  if (detail.ctx && !detail.ctx.response) complain(0, "No connection, so that was not saved.");
});

// A form marked data-clear empties at once, ready for the next entry, and refills if it fails.
document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  if (!ctx.sourceElement.matches("[data-clear]")) return;
  const inputs = [...ctx.sourceElement.querySelectorAll("input:not([type=hidden])")];
  ctx.typed = inputs.map((input) => [input, input.value]);
  for (const input of inputs) input.value = "";
  ctx.sourceElement.dispatchEvent(new Event("cleared", { bubbles: true }));
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (ctx.response?.status < 400) return;
  for (const [input, value] of ctx.typed ?? []) input.value ||= value;
});

// The server does not know which sections the user has opened or closed.
document.addEventListener("htmx:before:swap", ({ detail: { ctx } }) => {
  ctx.sections = [...document.querySelectorAll("details[id]")].map((each) => [each, each.open]);
});

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  for (const [details, open] of ctx.sections ?? []) details.open = open;
});
