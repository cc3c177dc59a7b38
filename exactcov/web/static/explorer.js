import { refresher, request } from "./requests.js";

const form = document.getElementById("sliders");
const shown = {};

const redraw = refresher(async () => {
  const query = new URLSearchParams(new FormData(form));
  for (const [id, html] of Object.entries(await request(`/explorer/view?${query}`))) {
    // What has not changed is left alone, so that a screen reader does not repeat it.
    if (shown[id] !== html) document.getElementById(id).innerHTML = shown[id] = html;
  }
  history.replaceState(null, "", `?${query}`);
});

form.addEventListener("input", ({ target: slider }) => {
  slider.nextElementSibling.textContent = slider.value + slider.dataset.unit;
  redraw();
});
