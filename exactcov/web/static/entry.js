// Where a part's answer is put in: boxes to tick, or a line of text that a grid may write.

/** Each kind gives its answer as text, and can be set from text. */
export function entryOf(form, rowsOf) {
  return form.elements.text ? typed(form, rowsOf) : ticked(form);
}

function ticked(form) {
  const boxes = [...form.querySelectorAll("[name=letter]")];
  for (const box of boxes) {
    box.addEventListener("input", () => {
      for (const other of boxes) {
        if (box.checked && other !== box && [box.value, other.value].includes("none")) other.checked = false;
      }
    });
  }
  return {
    get: () => new FormData(form).getAll("letter").join(", "),
    set: (answer) => boxes.forEach((box) => (box.checked = answer.split(", ").includes(box.value))),
    view: () => null,
  };
}

function typed(form, rowsOf) {
  const { text, grid: button } = form.elements;
  const grid = form.querySelector(".grid");
  const rows = [...(grid?.children ?? [])].map((row) => [...row.children]);
  const values = () => rows.map((row) => row.map((cell) => cell.value));
  let source = ""; // the text that the grid's cells stand for

  function fill(entries) {
    const fits = entries.length === rows.length && entries[0].length === rows[0].length;
    rows.forEach((row, i) => row.forEach((cell, j) => (cell.value = fits ? entries[i][j] : "")));
    source = text.value;
  }

  function open(isOpen) {
    grid.hidden = grid.disabled = !isOpen;
    text.hidden = isOpen;
    button.textContent = isOpen ? "Type as text" : "Use a grid";
    form.querySelector(".no-entries").hidden = !(isOpen && text.value.trim() && !written(values()));
  }

  text.addEventListener("paste", keepRows);
  grid?.addEventListener("input", () => {
    source = text.value = written(values());
    open(true);
  });
  grid?.addEventListener("paste", (event) => {
    if (!/\S\s*[\t\n]\s*\S/.test(event.clipboardData.getData("text"))) return;
    open(false); // a whole table is for the server to read, not for one cell
    text.select();
    text.focus();
    keepRows(event, text);
  });
  button?.addEventListener("click", async () => {
    const [opening, asked] = [grid.hidden, text.value];
    if (opening && asked !== source) {
      const entries = await rowsOf(asked);
      if (text.value !== asked) return;
      fill(entries);
    }
    open(opening);
    (opening ? rows[0][0] : text).focus();
    form.dispatchEvent(new Event("change"));
  });

  return {
    get: () => text.value,
    set(answer, cells) {
      text.value = answer;
      if (cells) fill(cells);
      if (grid) open(Boolean(cells));
    },
    view: () => (grid?.hidden === false ? values() : null),
  };
}

/** The cells as text. A blank one becomes a question mark, which no answer can hold. */
function written(rows) {
  if (!rows.flat().join("").trim()) return "";
  // Braces, as in LaTeX, keep a decimal comma from splitting its cell.
  const cells = (row) => row.map((entry) => entry.trim().replace(/(\d),(\d)/g, "$1{,}$2") || "?");
  const list = (entries) => `[${entries.join(", ")}]`;
  return list(rows.map((row) => (row.length > 1 ? list(cells(row)) : cells(row)[0])));
}

/** A one-line field would run the rows of a pasted matrix together. The reader knows this mark. */
function keepRows(event, field = event.target) {
  const pasted = event.clipboardData.getData("text").replace(/^\s*\n|\s+$/g, "");
  if (!pasted.includes("\n") && field === event.target) return;
  event.preventDefault();
  field.setRangeText(pasted.replace(/\r?\n/g, "↵"), field.selectionStart, field.selectionEnd, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}
