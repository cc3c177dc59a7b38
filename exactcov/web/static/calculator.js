import { handler, request } from "./requests.js";

/** On submitting, show the steps for what `question` reads from the form, or why there are none. */
function prepare(form, question) {
  const [result, steps] = form.querySelectorAll(".result, .steps");
  const tell = (className, textContent) =>
    result.replaceChildren(Object.assign(document.createElement("p"), { className, textContent }));
  form.addEventListener("submit", handler(form, async () => {
    steps.replaceChildren();
    tell("verdict free", "Working…");
    try {
      steps.innerHTML = (await request(`/calculator/${form.id}`, question(new FormData(form)))).html;
      result.replaceChildren();
      steps.focus({ preventScroll: true });
    } catch (error) {
      tell("verdict wrong", error.message);
    }
  }));
}

prepare(document.getElementById("decompose"), (data) => Object.fromEntries(data));

const compare = document.getElementById("compare");
prepare(compare, (data) => ({
  ...Object.fromEntries(data),
  sizes: data.getAll("sizes"),
  scatters: data.getAll("scatters"),
}));

const groups = document.getElementById("groups");
const { more, fewer } = compare.elements;

function countGroups() {
  more.ariaDisabled = groups.children.length >= groups.dataset.most;
  fewer.ariaDisabled = groups.children.length <= 1;
}

more.addEventListener("click", () => {
  if (more.ariaDisabled === "true") return;
  const group = groups.appendChild(groups.lastElementChild.cloneNode(true));
  group.querySelector("legend").textContent = `Group ${groups.children.length}`;
  for (const field of group.elements) field.value = "";
  group.elements.sizes.focus();
  countGroups();
});

fewer.addEventListener("click", () => {
  if (fewer.ariaDisabled === "true") return;
  groups.lastElementChild.remove();
  countGroups();
});
