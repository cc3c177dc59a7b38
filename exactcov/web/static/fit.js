// Browsers cannot break a formula, so one that is too wide is set smaller. If that is not enough,
// its box scrolls sideways, says so, and takes the focus so that the arrow keys can scroll it.

const SMALLEST = 0.66;
const PUNCTUATION = 8; // pixels left for a comma or full stop after the formula
const main = document.querySelector("main");

function fit() {
  const formulas = [...main.querySelectorAll("math")];
  for (const formula of formulas) formula.style.removeProperty("--fit");
  const scales = formulas.map((formula) => {
    const room = formula.parentElement.closest("p, div").clientWidth - PUNCTUATION;
    return room / formula.scrollWidth;
  });
  formulas.forEach((formula, k) => {
    if (scales[k] > 0 && scales[k] < 1) formula.style.setProperty("--fit", Math.max(scales[k], SMALLEST));
  });
  for (const box of main.querySelectorAll(".links, .scrolls, .prose, .prose p")) {
    const cut = box.scrollWidth > box.clientWidth + 1 && getComputedStyle(box).overflowX === "auto";
    box.classList.toggle("cut", cut);
    if (cut) box.tabIndex = 0;
    else if (box.tabIndex === 0) box.removeAttribute("tabindex");
  }
}

new MutationObserver(fit).observe(main, { childList: true, subtree: true });
addEventListener("resize", fit);
main.addEventListener("toggle", fit, true);
document.fonts.addEventListener("loadingdone", fit);
fit();
