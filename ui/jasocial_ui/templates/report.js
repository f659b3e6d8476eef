function drawRadars(overlay) {
  const boxes = [...overlay.querySelectorAll("input[name=model]")];
  const chosen = boxes.filter((box) => box.checked).map((box) => box.value);
  for (const box of boxes) box.disabled = chosen.length >= Number(overlay.dataset.most) && !box.checked;
  for (const words of overlay.querySelectorAll(".weak-spots")) words.hidden = !chosen.includes(words.dataset.alias);
  for (const chart of overlay.querySelectorAll(".radar")) {
    const { data, layout } = JSON.parse(chart.dataset.figure);
    const shown = data.filter((trace) => chosen.includes(trace.name));
    const zooms = layout.polar && shown.length && overlay.querySelector("input[name=zoom]").checked;
    const start = zooms ? Math.min(...shown.map((trace) => trace.meta)) : 0;
    if (start) layout.polar.radialaxis.range[0] = start;
    const mark = chart.parentElement.querySelector(".zoomed");
    mark.textContent = start ? mark.dataset.says.replace("#", start.toFixed(2)) : "";
    // An unseen trace keeps the chart's frame when no model is chosen.
    const frame = { ...data[0], opacity: 0, hoverinfo: "skip" };
    Plotly.react(chart, shown.length ? shown : [frame], layout, JSON.parse(overlay.dataset.config));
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
