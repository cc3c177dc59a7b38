// Talking to the server. It alone builds HTML, and it escapes whatever was typed.

const trouble = document.getElementById("trouble");

/** Fetch JSON, posting `body` if there is one. Failures throw a sentence for the student. */
export async function request(address, body) {
  const post = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(address, post).catch(() => {
    throw new Error("The tutor cannot be reached. Is “exactcov serve” still running?");
  });
  const reply = await response.json().catch(() => ({ error: response.statusText }));
  if (!response.ok) throw new Error(reply.error);
  return reply;
}

/** An event handler that marks `element` busy while `work` runs, and reports its failure. */
export function handler(element, work) {
  return async (event) => {
    event.preventDefault();
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    trouble.textContent = "";
    try {
      await work();
    } catch (error) {
      trouble.textContent = error.message;
    } finally {
      element.ariaBusy = null;
    }
  };
}

/** Keep a view up to date: one `update` runs at a time, and one more follows if called meanwhile. */
export function refresher(update) {
  let running = false;
  let stale = false;
  return async () => {
    stale = true;
    if (running) return;
    running = true;
    try {
      while (stale) {
        stale = false;
        await update();
      }
      trouble.textContent = "";
    } catch (error) {
      trouble.textContent = error.message;
    } finally {
      running = false;
    }
  };
}
