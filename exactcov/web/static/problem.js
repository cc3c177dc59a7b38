import { draft } from "./drafts.js";
import { entryOf } from "./entry.js";
import { inTurn, refresher, report, request } from "./requests.js";
import { worksheet } from "./worksheet.js";

const TO_READ_A_HINT = 600; // milliseconds; a second press sooner than this was not meant

const byId = (id) => document.getElementById(id);
const [solution, reveal, sure, working] = ["solution", "reveal", "sure", "working"].map(byId);
const { edition, drafts } = byId("problem").dataset;
const send = (action, body) => request(`${location.pathname}/${action}`, { ...body, edition });
const kept = (name) => draft("localStorage", `${drafts}/${name}`);

/** Bring the whole page into line with the server's `state`. */
function show(state) {
  if (state.drafts !== drafts) location.reload(); // it was restarted elsewhere
  for (const id of ["mastery", "summary", "cost"]) {
    if (byId(id).textContent !== state[id]) byId(id).textContent = state[id];
  }
  document.querySelector("#next button").classList.toggle("primary", Boolean(state.summary));
  for (const [name, showPart] of parts) showPart(state.parts[name], "verdict" in state);
  return state;
}

/** Wire up a part's form, and return the function that shows its state. */
function preparePart(form) {
  const { part } = form.dataset;
  const [preview, result, hints] = form.querySelectorAll(".preview, .result, .hints");
  const { hint, text } = form.elements;
  const reading = (typed) => send("preview", { part, text: typed });
  const entry = entryOf(form, (typed) =>
    reading(typed).then((reply) => reply.rows, (error) => (report(error.message), [])));
  const typing = kept(`part/${part}`);
  let recorded = { answer: form.dataset.answer, verdict: result.innerHTML };
  let reply = null; // to the last Check, which may not have been recorded
  let shown = recorded.verdict;
  let resting = false;

  /** A verdict is shown only under the answer that it is about. */
  function draw() {
    const answer = entry.get();
    const verdict = [reply, recorded].find((each) => each?.answer === answer)?.verdict ?? "";
    if (verdict !== shown) result.innerHTML = shown = verdict;
    form.classList.toggle("changed", Boolean(text && recorded.answer) && answer !== recorded.answer);
  }

  function keep() {
    const [answer, view] = [entry.get(), entry.view()];
    typing.save((view || answer !== recorded.answer) && { answer, view, over: recorded.answer });
  }

  const showReading = refresher(async () => {
    const typed = text ? entry.get().trim() : "";
    const html = typed && (await reading(typed)).html;
    if (!text || entry.get().trim() === typed) preview.innerHTML = html;
  });

  const saved = typing.load();
  if (saved?.over === recorded.answer) entry.set(saved.answer, saved.view);
  draw();
  showReading();

  form.addEventListener("change", keep);
  form.addEventListener("input", () => {
    keep();
    draw();
    showReading();
  });

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const answer = entry.get();
    inTurn(async () => {
      const state = await send("answer", { part, text: answer });
      show(state);
      reply = { answer, verdict: state.html };
      shown = null; // so that it is read out, even if it is the same
      draw();
    }, form);
  });

  hint?.addEventListener("click", async () => {
    if (hint.ariaDisabled === "true") return;
    const seen = hints.children.length;
    hint.ariaDisabled = resting = true;
    await inTurn(async () => show(await send("hint", { part, hints: seen })), hint);
    await new Promise((resolve) => setTimeout(resolve, TO_READ_A_HINT));
    resting = false;
    hint.ariaDisabled = recorded.left === 0;
  });

  return (now, isAfterAnswer) => {
    const wasChecked = entry.get() === recorded.answer;
    const isNews = now.answer !== recorded.answer;
    if (isAfterAnswer || now.verdict !== recorded.verdict) reply = null;
    recorded = now;
    if (isNews && wasChecked && !form.ariaBusy) {
      entry.set(now.answer); // it was answered in another tab, or in the terminal
      showReading();
    }
    if (isNews) keep();
    draw();
    form.classList.toggle("solved", now.solved);
    form.querySelector(".worth").textContent = now.worth;
    const all = Object.assign(document.createElement("ol"), { innerHTML: now.hints });
    hints.append(...[...all.children].slice(hints.children.length)); // only new ones are read out
    if (hint) hint.ariaDisabled = resting || now.left === 0;
  };
}

const parts = [...document.querySelectorAll("form.part")].map((form) => [form.dataset.part, preparePart(form)]);

const { text: lines } = working.elements;
worksheet(working, kept("working"), {
  read: () => lines.value,
  write(text) {
    lines.value = text;
    working.closest("details").open = Boolean(text);
  },
  ask: (text) => send("working", { text }),
  show: (html) => (working.querySelector(".result").innerHTML = html),
});

async function showSolution() {
  solution.innerHTML = show(await send("solution")).html;
  [solution.hidden, reveal.hidden] = [false, true];
  solution.focus();
}

reveal.addEventListener("click", () => inTurn(async () => {
  const { costly, cost } = show(await send("state")); // the price as it is now
  if (!costly) return showSolution();
  byId("price").textContent = cost;
  sure.showModal();
}, reveal));
sure.querySelector("[name=anyway]").addEventListener("click", () => inTurn(showSolution, reveal));

// If this fails, the next request says why.
addEventListener("input", () => send("begin").catch(() => {}), { once: true });

// The student may have gone on in another tab, or in the terminal.
addEventListener("focus", () => inTurn(async () => show(await send("state"))));
