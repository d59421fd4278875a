// A message leaves by itself, but not while it is being reached for.

let timer;

function hideLater() {
  const toast = document.getElementById("toast");
  clearTimeout(timer);
  timer = setTimeout(() => (toast.matches(":hover, :focus-within") ? hideLater() : toast.replaceChildren()), 12_000);
}

hideLater();
document.addEventListener("htmx:finally:request", hideLater);
