// Clicking a day of the heat map asks "Why didn't it appear?" for that day.

document.addEventListener("click", ({ target }) => {
  const input = document.querySelector("#why input");
  if (!input || !target.dataset?.day) return;
  input.value = target.dataset.day;
  input.form.requestSubmit();
});
