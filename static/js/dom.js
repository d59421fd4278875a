// Small helpers for making and finding elements.

export const element = (tag, properties = {}) =>
  Object.assign(document.createElement(tag), properties);

export const INPUTS = "input:not([type=hidden]), textarea";

export const firstInput = (form) => form.querySelector(INPUTS);
