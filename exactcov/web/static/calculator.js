import { draft } from "./drafts.js";
import { download, inTurn, request } from "./requests.js";
import { worksheet } from "./worksheet.js";

const { decompose, compare } = document.forms;
const groups = document.getElementById("groups");
const { more, fewer } = compare.elements;
const removed = []; // "Add a group" brings back those that held the student's own numbers

function setGroups(count) {
  while (groups.children.length > count) {
    const group = groups.removeChild(groups.lastElementChild);
    if ([...group.elements].some((field) => field.value !== field.defaultValue)) removed.push(group);
  }
  while (groups.children.length < count) {
    const group = groups.appendChild(removed.pop() ?? blankGroup());
    group.querySelector("legend").textContent = `Group ${groups.children.length}`;
  }
  more.ariaDisabled = count >= groups.dataset.most;
  fewer.ariaDisabled = count <= 1;
}

function blankGroup() {
  const group = groups.lastElementChild.cloneNode(true);
  for (const field of group.elements) field.value = field.defaultValue = "";
  return group;
}

for (const [button, change] of [[more, 1], [fewer, -1]]) {
  button.addEventListener("click", () => {
    if (button.ariaDisabled === "true") return;
    setGroups(groups.children.length + change);
    if (button === more) groups.lastElementChild.elements.sizes.focus();
    compare.dispatchEvent(new Event("input"));
  });
}

/** `lists` names the fields that each group has. Each tab keeps its own numbers. */
function prepare(form, lists = []) {
  const [downloads, steps] = form.querySelectorAll(".downloads, .steps");
  const address = `/calculator/${form.id}`;
  function read() {
    const data = new FormData(form);
    return Object.fromEntries([...data, ...lists.map((name) => [name, data.getAll(name)])]);
  }
  for (const button of downloads.querySelectorAll("button")) {
    const save = () => download(address, { ...read(), download: button.value }, `worked.${button.value}`);
    button.addEventListener("click", () => inTurn(save, button));
  }
  worksheet(form, draft("sessionStorage", form.id), {
    read,
    write(input) {
      if (input.sizes) setGroups(input.sizes.length);
      for (const [name, values] of Object.entries(input)) {
        form.querySelectorAll(`[name=${name}]`).forEach((field, k) => (field.value = [values].flat()[k]));
      }
    },
    ask: (input) => request(address, input),
    show(html) {
      steps.innerHTML = html;
      downloads.hidden = !html;
      if (html && form.contains(document.activeElement)) steps.focus({ preventScroll: true });
    },
  });
}

prepare(decompose);
prepare(compare, ["sizes", "scatters"]);
