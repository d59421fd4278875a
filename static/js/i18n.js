// Marks the scripts' messages for gettext, and fills in their values.

export const _ = (message, values = {}) =>
  message.replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);

export const ngettext = (singular, plural, count, values = {}) =>
  _(count === 1 ? singular : plural, { count, ...values });
