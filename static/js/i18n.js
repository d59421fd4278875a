// Translates the scripts' messages, and fills in their values.
import { MESSAGES } from "./messages.js";

const { lang: language, dataset } = document.documentElement;
const numbersAs = "englishNumbers" in dataset ? "en" : language;

const filled = (message, values) =>
  message.replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);

export const _ = (message, values = {}) => filled(MESSAGES[message] ?? message, values);

export function ngettext(singular, plural, count, values = {}) {
  const forms = MESSAGES[singular] ?? { one: singular, other: plural };
  const form = forms[new Intl.PluralRules(language).select(count)] ?? forms.other;
  return filled(form, { count: count.toLocaleString(numbersAs), ...values });
}

export const decimalMark = (1.5).toLocaleString(numbersAs).includes(",") ? "," : ".";
