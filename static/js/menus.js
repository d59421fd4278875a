// Closes a menu once one of its buttons has sent its form. The browser does the rest.

addEventListener("submit", ({ submitter }) => submitter?.closest(":popover-open")?.hidePopover(), {
  capture: true,
});
