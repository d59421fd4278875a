// A message fades by itself, but not while it is being reached for. Its Undo key still works.

let timer;

function hideLater() {
  const toast = document.getElementById("toast");
  clearTimeout(timer);
  timer = setTimeout(() => (toast.matches(":hover, :focus-within") ? hideLater() : (toast.hidden = true)), 10_000);
}

hideLater();
document.addEventListener("htmx:finally:request", hideLater);
