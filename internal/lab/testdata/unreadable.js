// The body of a function that lists what a reader could not make out in the pictures of a page.
const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
const root = window.jupyterapp?.shell.currentWidget.node ?? document;
const boxes = [...root.querySelectorAll(".discocat-chart")], images = [...root.querySelectorAll("img[src^='data:image/svg']")];
const sizes = () => boxes.map((box) => [box.clientWidth, box.scrollWidth, box.clientHeight]).join();
const before = sizes();
for (let i = 0; i < 4; i++) await frame();
if (sizes() !== before || images.some((image) => !image.complete) || boxes.some((box) => !box.querySelector("svg, img"))) return "settling";

const faults = boxes.length + images.length ? [] : ["there are no pictures"];
for (const box of boxes) {
  const svg = box.querySelector("svg");
  if (!svg) continue;
  const fault = (what) => faults.push(`${box.firstChild.ariaLabel.slice(0, 40)}: ${what}`);
  const edge = svg.getBoundingClientRect();
  if (box.getBoundingClientRect().right > innerWidth + 1) fault("it is cut off by the window");
  const texts = [...svg.querySelectorAll("text")].filter((text) => text.textContent.trim());
  const places = texts.map((text) => text.getBoundingClientRect());
  const slanted = (text) => Math.abs(text.getCTM().a * text.getCTM().b) > 0.1;
  texts.forEach((text, i) => {
    const a = places[i];
    if (a.left < edge.left - 1 || a.right > edge.right + 1 || a.top < edge.top - 1 || a.bottom > edge.bottom + 1) fault(`“${text.textContent}” is cut`);
    places.slice(0, i).forEach((b, j) => {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left), down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 3 && down > 3 && !slanted(text) && !slanted(texts[j])) fault(`“${text.textContent}” overprints “${texts[j].textContent}”`);
    });
  });
  const chart = (await window.discocatECharts).getInstanceByDom(box.firstChild);
  const plot = chart.getModel().getComponent("grid")?.coordinateSystem.getRect();
  if (plot && (plot.width < 60 || plot.height < 20)) fault(`its plot is ${plot.width} by ${plot.height}`);
}
for (const image of images) {
  if (!image.naturalWidth || image.clientWidth < 0.79 * image.naturalWidth) faults.push(`${image.alt}: ${image.naturalWidth} px are shown in ${image.clientWidth}`);
  if (getComputedStyle(image.parentElement).overflowX !== "auto") faults.push(`${image.alt}: it does not scroll`);
}
return faults.join("\n");
