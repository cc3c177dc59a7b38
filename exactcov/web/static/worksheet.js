// A form that costs nothing to send: the calculator's two, and a student's own working.

import { refresher } from "./requests.js";

/**
 * Keep the form's input in `kept`, and its result true of that input. `read` and `write` get and
 * set the input, `ask` fetches a result, and `show` displays one, or with none clears it.
 */
export function worksheet(form, kept, { read, write, ask, show }) {
  const status = form.querySelector(".result");
  const tell = (className, textContent) =>
    status.replaceChildren(Object.assign(document.createElement("p"), { className, textContent }));
  let wanted = null; // the input that a result was asked for, as JSON, until it changes

  const work = refresher(async () => {
    const asked = wanted;
    if (!asked) return;
    const reply = await ask(JSON.parse(asked)).catch((error) => error);
    if (asked !== wanted) return;
    wanted = null;
    status.replaceChildren();
    if (reply instanceof Error) tell("verdict wrong", reply.message);
    else show(reply.html);
  });

  function update(sent) {
    wanted = sent ? JSON.stringify(read()) : null;
    kept.save({ input: read(), sent });
    show("");
    status.replaceChildren();
    if (sent) tell("verdict free", "Working…");
    work();
  }

  form.addEventListener("input", () => update(false));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    update(true);
  });

  const saved = kept.load();
  if (saved) write(saved.input);
  if (saved?.sent) update(true);
}
