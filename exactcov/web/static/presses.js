// One press does one thing. The second half of a double click would land on whatever the first
// had put under the pointer, and a held key would go on pressing.

addEventListener("click", (event) => {
  if (event.detail < 2 || !event.target.closest("button:not(.repeats)")) return;
  event.preventDefault();
  event.stopPropagation();
}, true);

addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.target.matches("textarea")) return;
  const ticks = event.target.matches("[type=checkbox], [type=radio]:not(:checked)");
  if (event.repeat || ticks) event.preventDefault();
  if (ticks && !event.repeat) event.target.click(); // rather than sending a half-made choice
}, true);

// Back and Forward may bring a page out of memory, with progress as it was.
addEventListener("pageshow", (event) => event.persisted && location.reload());
