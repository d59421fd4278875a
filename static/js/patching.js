// Brings the kept copy of this page up to date from the answer that changed the page.
import { element, newFormKey } from "./dom.js";
import { place, takeOutOfBand } from "./stand-in.js";

const stampsIn = (page) => [...page.querySelectorAll("[data-part]")].map((n) => n.dataset.part);

// Resolves to what the site would now send in place of `copy`, or to nothing if that is not sure.
export async function patched(copy, { request, response, text }) {
  const said = (name) => response.headers.get(`Recurring-${name}`);
  if (!said("Frame") || said("Frame") !== copy?.headers.get("Recurring-Frame")) return;
  // A copy holds what is in a closed section, and an answer does not.
  if (text.includes("data-lazy")) return;
  const page = new DOMParser().parseFromString(await copy.text(), "text/html");
  // The answer is the difference from the parts that the request named.
  if (stampsIn(page).join(" ") !== request.headers["Recurring-Parts"]) return;
  if (Number(page.body.dataset.now) > Number(said("Now"))) return;

  const { content } = element("template", { innerHTML: text });
  const swaps = [...content.querySelectorAll("[hx-swap-oob]:not(#toast)")];
  swaps.map((each) => takeOutOfBand(each, page)).forEach(place);
  page.body.dataset.now = said("Now");
  // A form's key may have been used since, in the page or where the copy was shown.
  const once = newFormKey();
  for (const input of page.getElementsByName("once")) input.value = once;
  for (const input of page.getElementsByName("csrf_token")) input.value = said("Token");

  const headers = new Headers(copy.headers);
  headers.delete("Content-Encoding");
  headers.delete("Content-Length");
  return new Response(`<!doctype html>${page.documentElement.outerHTML}`, { headers });
}
