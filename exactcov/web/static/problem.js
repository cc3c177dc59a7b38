import { handler, refresher, request } from "./requests.js";

const send = (action, body) => request(`${location.pathname}/${action}`, body);

/** The answer in a part's form as text, whether it was ticked, put in a grid or typed. */
function answerIn(form) {
  if (!form.elements.text) return new FormData(form).getAll("letter").join(", ") || "none";
  const grid = form.querySelector(".grid:not([hidden])");
  if (!grid) return form.elements.text.value;
  const rows = [...grid.children].map((row) => [...row.children].map((cell) => cell.value.trim()));
  if (rows.flat().includes("")) return "";
  // Braces, as in LaTeX, keep a decimal comma from splitting its cell.
  const cells = (row) => row.map((entry) => entry.replace(/(\d),(\d)/g, "$1{,}$2"));
  const list = (entries) => `[${entries.join(", ")}]`;
  return list(rows.map((row) => (row.length > 1 ? list(cells(row)) : cells(row)[0])));
}

function switchGrid(form, button) {
  const grid = form.querySelector(".grid");
  const { text } = form.elements;
  if (!grid.hidden) text.value = answerIn(form) || text.value;
  [grid.hidden, text.hidden] = [text.hidden, grid.hidden];
  grid.disabled = grid.hidden;
  button.textContent = grid.hidden ? "Use a grid" : "Type as text";
  (grid.hidden ? text : grid.querySelector("input")).focus();
}

/** A one-line field would run the rows of a pasted matrix together. The reader knows this mark. */
function keepRows(event) {
  const pasted = event.clipboardData.getData("text").replace(/^\s*\n|\s+$/g, "");
  if (!pasted.includes("\n")) return;
  event.preventDefault();
  const field = event.target;
  field.setRangeText(pasted.replace(/\r?\n/g, "↵"), field.selectionStart, field.selectionEnd, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

function finish(summary) {
  document.getElementById("summary").textContent = summary;
  document.querySelector("#next button").classList.add("primary");
  document.getElementById("cost").hidden = true;
}

function preparePart(form) {
  const { part } = form.dataset;
  const [preview, result, hints] = form.querySelectorAll(".preview, .result, .hints");
  const { grid, hint, text } = form.elements;

  const showReading = refresher(async () => {
    const typed = text ? answerIn(form).trim() : "";
    preview.innerHTML = typed && (await send("preview", { part, text: typed })).html;
  });
  showReading();
  text?.addEventListener("paste", keepRows);
  form.addEventListener("input", () => {
    result.replaceChildren(); // it was about another answer
    showReading();
  });

  form.addEventListener("submit", handler(form.querySelector(".row"), async () => {
    const sent = answerIn(form);
    result.replaceChildren();
    const reply = await send("answer", { part, text: sent });
    if (answerIn(form) === sent) result.innerHTML = reply.html;
    form.classList.toggle("solved", reply.solved);
    if (reply.summary) finish(reply.summary);
  }));

  grid?.addEventListener("click", () => {
    switchGrid(form, grid);
    form.dispatchEvent(new Event("input"));
  });

  hint?.addEventListener("click", handler(hint, async () => {
    const reply = await send("hint", { part });
    const all = Object.assign(document.createElement("ol"), { innerHTML: reply.html });
    hints.append(...[...all.children].slice(hints.children.length)); // only new ones are read out
    hint.ariaDisabled = reply.left <= 0;
  }));
}

document.querySelectorAll("form.part").forEach(preparePart);

const working = document.getElementById("working");
working.addEventListener("submit", handler(working.querySelector("button"), async () => {
  const reply = await send("working", { text: working.elements.text.value });
  working.querySelector(".result").innerHTML = reply.html;
}));

const reveal = document.getElementById("reveal");
reveal.addEventListener("click", handler(reveal, async () => {
  const solution = document.getElementById("solution");
  const reply = await send("solution", {});
  [solution.hidden, reveal.hidden] = [false, true];
  solution.innerHTML = reply.html;
  finish(reply.summary);
  solution.focus();
}));
