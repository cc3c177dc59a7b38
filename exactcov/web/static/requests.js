// Talking to the server. It alone builds HTML, and it escapes whatever was typed.

const trouble = document.getElementById("trouble");

/** Fetch JSON, posting `body` if there is one. Failures throw a sentence for the student. */
export async function request(address, body) {
  return (await respond(address, body)).json();
}

/** Post `body`, and save the reply as a file. */
export async function download(address, body, name) {
  const href = URL.createObjectURL(await (await respond(address, body)).blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function respond(address, body) {
  const post = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(address, post).catch(() => {
    throw new Error("The tutor cannot be reached. Is “exactcov serve” still running?");
  });
  if (response.ok) return response;
  throw new Error((await response.json().catch(() => ({ error: response.statusText }))).error);
}

/** Tell the student of a failure, or with no message take the last one away. */
export function report(message = "") {
  trouble.textContent = message;
}

let queue = Promise.resolve();

/** Run `work` after all that was asked for before it, so that no press is lost or overtaken. */
export function inTurn(work, element = {}) {
  element.ariaBusy = "true";
  queue = queue
    .then(() => report())
    .then(work)
    .catch((error) => report(error.message))
    .finally(() => (element.ariaBusy = null));
  return queue;
}

/** Keep a view up to date: one `update` runs at a time, and one more follows if called meanwhile. */
export function refresher(update) {
  let running = false;
  let stale = false;
  let failure;
  return async () => {
    stale = true;
    if (running) return;
    running = true;
    try {
      while (stale) {
        stale = false;
        await update();
      }
      if (failure === trouble.textContent) report(); // that of another request stays
    } catch (error) {
      report((failure = error.message));
    } finally {
      running = false;
    }
  };
}
