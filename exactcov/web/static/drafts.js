// What is typed and not yet recorded stays in the browser, so that a reload or Back loses nothing.

import { report } from "./requests.js";

/** A place for one value in "localStorage" or "sessionStorage". Saving nothing empties it. */
export function draft(storage, name) {
  const key = `exactcov/${name}`;
  return {
    load() {
      try {
        return JSON.parse(window[storage].getItem(key));
      } catch {
        return null;
      }
    },
    save(value) {
      try {
        if (value) window[storage].setItem(key, JSON.stringify(value));
        else window[storage].removeItem(key);
      } catch {
        if (value) report("This browser will not store what you type, so a reload would lose it.");
      }
    },
  };
}
