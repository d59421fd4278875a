// Requests of our own, so that refreshes and previews work when htmx cannot be had.

const trouble = document.getElementById("trouble");

export async function ask(url, { background = true, ...options } = {}) {
  const headers = { "HX-Request": "true", "X-CSRFToken": document.getElementById("page").dataset.csrf };
  if (background) headers["Recurring-Background"] = "true";
  try {
    const response = await fetch(url, { ...options, headers });
    const text = await response.text();
    if (response.ok) return recovered(text);
    if (response.status === 401 || response.status >= 500) complain(response.status);
  } catch (error) {
    if (error.name !== "AbortError") complain();
  }
  return null;
}

function recovered(text) {
  if ("passing" in trouble.dataset) calm();
  return text;
}

export function calm() {
  trouble.replaceChildren();
}

// With no message, the trouble is the connection or the login, and ends when a request works.
export function complain(status, message) {
  trouble.toggleAttribute("data-passing", !message || status === 401);
  const said = message ?? (status === 401 ? "You have been signed out." : "No connection to the server.");
  if (trouble.firstChild?.textContent === said) return;
  trouble.replaceChildren(said);
  if (status === 401) {
    // In a new tab, so that whatever was typed here stays.
    const link = { href: "/login", target: "_blank", textContent: "Sign in" };
    trouble.append(Object.assign(document.createElement("a"), link));
  }
}

export function parse(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}
