// Small helpers for making and finding elements.

export const element = (tag, properties = {}) =>
  Object.assign(document.createElement(tag), properties);

export const firstInput = (form) => form.querySelector("input:not([type=hidden])");
