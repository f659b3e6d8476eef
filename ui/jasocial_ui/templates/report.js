function drawRadars(overlay) {
  const boxes = [...overlay.querySelectorAll("input")];
  const full = boxes.filter((box) => box.checked).length >= Number(overlay.dataset.most);
  for (const box of boxes) box.disabled = full && !box.checked;
  for (const chart of overlay.querySelectorAll(".radar")) {
    const { data, layout } = JSON.parse(chart.dataset.figure);
    // The trace without points keeps the chart's frame when no model is chosen.
    const frame = { type: "scatterpolar", theta: data[0].theta, r: data[0].r.map(() => null) };
    const chosen = data.filter((_, index) => boxes[index].checked);
    Plotly.react(chart, chosen.length ? chosen : [frame], layout, JSON.parse(overlay.dataset.config));
  }
}

// The address is #ja, #en, or an anchor, which starts with its language.
function follow() {
  const anchor = location.hash.slice(1);
  const language = (anchor || navigator.language).startsWith("ja") ? "ja" : "en";
  document.documentElement.lang = language;
  for (const main of document.querySelectorAll("main")) main.hidden = main.lang !== language;
  document.querySelectorAll("main:not([hidden]) .overlay").forEach(drawRadars);
  const target = document.getElementById(anchor);
  if (target?.matches("details")) target.open = true;
  target?.scrollIntoView();
}

for (const overlay of document.querySelectorAll(".overlay")) {
  overlay.addEventListener("change", () => drawRadars(overlay));
}
for (const button of document.querySelectorAll("header button")) {
  button.addEventListener("click", () => (location.hash = button.lang));
}
addEventListener("hashchange", follow);
addEventListener("beforeprint", () => {
  for (const fold of document.querySelectorAll("main:not([hidden]) details")) fold.open = true;
});
follow();
