// Adds a passkey, or signs in with one. Only the pages that offer that load this.
// The form is then sent as a whole page, so neither htmx nor its stand-in has a part in it.
import { _ } from "./i18n.js";

// What a browser reports when the person closes its prompt, or leaves it for too long.
const CANCELLED = ["NotAllowedError", "AbortError"];

// The site's own refusal, in its own words.
class Refusal extends Error {}

// Looked up each time, since a refresh can replace it.
const theForm = () => document.querySelector("form[data-passkey]");

const bytesOf = (text) =>
  Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));

const textOf = (buffer) =>
  btoa(String.fromCharCode(...new Uint8Array(buffer)))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

// Browsers from before 2025 cannot convert these two from and to JSON themselves.
function optionsFrom(json) {
  const withBytes = (each) => ({ ...each, id: bytesOf(each.id) });
  return {
    ...json,
    challenge: bytesOf(json.challenge),
    user: json.user && withBytes(json.user),
    allowCredentials: json.allowCredentials?.map(withBytes),
    excludeCredentials: json.excludeCredentials?.map(withBytes),
  };
}

function jsonOf({ id, rawId, type, response }) {
  const parts = { transports: response.getTransports?.() };
  const signed = ["clientDataJSON", "attestationObject", "authenticatorData", "signature"];
  for (const name of [...signed, "userHandle"])
    if (response[name]?.byteLength) parts[name] = textOf(response[name]);
  return JSON.stringify({ id, rawId: textOf(rawId), type, response: parts });
}

// Returns why this browser cannot use a passkey here, or "" if it can.
function whatItLacks() {
  const { origin } = theForm().dataset;
  if (location.origin !== origin) return _("Passkeys work only at {origin}.", { origin });
  if (!window.PublicKeyCredential) return _("This browser cannot use passkeys.");
  return "";
}

function say(message, className) {
  theForm().querySelector("#passkey-error")?.remove();
  Object.assign(document.getElementById("passkey-help"), { textContent: message, className });
}

function reasonFor(error) {
  if (error instanceof Refusal) return error.message;
  if (error.name === "InvalidStateError")
    return _("This device already has a passkey for your account.");
  return _("This browser could not use a passkey: {reason}", { reason: error.message });
}

async function fetchOptions(signal) {
  const form = theForm();
  const body = new URLSearchParams(new FormData(form));
  const request = { method: "POST", body, headers: { "HX-Request": "true" }, signal };
  const answer = await fetch(form.dataset.options, request).catch(() => {
    signal.throwIfAborted();
    throw new Refusal(_("A passkey needs a connection to the site."));
  });
  // The sign-in is no longer fresh.
  if (answer.headers.has("HX-Redirect")) {
    location.assign(answer.headers.get("HX-Redirect"));
    return null;
  }
  const type = answer.headers.get("Content-Type") ?? "";
  if (answer.ok && type.includes("json")) return optionsFrom(await answer.json());
  if (type.includes("plain")) throw new Refusal(await answer.text());
  throw new Refusal(_("The site did not answer as it should. Reload this page and try again."));
}

let request;
let renewal;
let isPrompting = false;

// Asks for a passkey and sends the form. Returns whether it did. A browser has one request at once.
async function ask(mediation) {
  clearTimeout(renewal);
  request?.abort();
  request = new AbortController();
  const { signal } = request;
  const publicKey = await fetchOptions(signal);
  if (!publicKey) return false;
  // Autofill waits for as long as the page is open, and its challenge does not last that long.
  if (mediation) renewal = setTimeout(offerInAutofill, publicKey.timeout);
  const verb = theForm().dataset.passkey;
  const credential = await navigator.credentials[verb]({ publicKey, mediation, signal });
  clearTimeout(renewal);
  isPrompting = true;
  theForm().elements.credential.value = jsonOf(credential);
  theForm().submit();
  return true;
}

// Has the browser list its passkeys under the email box. Nobody asked, so a failure is not said.
async function offerInAutofill() {
  if (!document.querySelector("[autocomplete~=webauthn]") || whatItLacks()) return;
  const isAvailable = await PublicKeyCredential.isConditionalMediationAvailable?.();
  if (isAvailable && !isPrompting && !document.hidden) await ask("conditional").catch(() => {});
}

async function prompt() {
  if (whatItLacks()) return say(whatItLacks(), "hint");
  say("", "hint");
  isPrompting = true;
  try {
    if (await ask()) return;
  } catch (error) {
    if (CANCELLED.includes(error.name)) say(_("No passkey was chosen."), "hint");
    else say(reasonFor(error), "error");
  }
  isPrompting = false;
  offerInAutofill();
}

document.addEventListener("submit", (event) => {
  if (event.target !== theForm()) return;
  event.preventDefault();
  if (!isPrompting) prompt();
});

// No timer runs while a device sleeps.
document.addEventListener("visibilitychange", offerInAutofill);

// The Back button can bring the page back as it was left.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  isPrompting = false;
  offerInAutofill();
});

if (whatItLacks()) {
  say(whatItLacks(), "hint");
  theForm().querySelector("button").disabled = true;
}
offerInAutofill();
