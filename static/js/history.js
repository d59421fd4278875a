// A day of the heat map asks why.

document.addEventListener("click", ({ target }) => {
  const input = document.querySelector("#why input");
  if (!input || !target.dataset?.day) return;
  input.value = target.dataset.day;
  input.form.requestSubmit();
});
