// Exports and saved pages hold ECharts; in JupyterLab the server has it, beside the kernel.
async function load() {
  if (window.echarts) return window.echarts;
  const config = document.querySelector("script#jupyter-config-data");
  let reply = config && (await fetch(JSON.parse(config.textContent).baseUrl + "kernelspecs/gonb/echarts.min.js"));
  if (!reply?.ok) reply = await fetch("https://go-echarts.github.io/go-echarts-assets/assets/echarts.min.js");
  const library = {}; // run as a CommonJS module, which keeps require.js out of it
  new Function("exports", "module", await reply.text())(library, {});
  return library;
}

// Draws each chart that is waiting, wherever this script has been put. A spec in a script element
// has passed Jupyter's trust. Any other may be a stranger's, so it becomes an image, which can do nothing.
document.querySelectorAll(".discocat-chart > .discocat-spec").forEach(async (holder) => {
  const box = holder.parentElement, live = holder.localName === "script";
  holder.remove();
  const echarts = await (window.discocatECharts ??= load()).catch(() => {
    delete window.discocatECharts;
    box.textContent = "This chart needs ECharts, which could not be loaded. Run discocat lab with npm on PATH to install it.";
  });

  const plot = document.createElement(live ? "div" : "img");
  let chart, drawnAt;
  const draw = () => {
    if (!echarts || !box.clientWidth || box.clientWidth === drawnAt) return; // not on the page yet, or only taller
    drawnAt = box.clientWidth;
    try {
      const spec = JSON.parse(holder.textContent);
      Object.assign(plot, { role: "img", ariaLabel: spec.name });
      box.replaceChildren(plot);
      if (!live) {
        plot.style.maxWidth = "none";
        plot.src = "data:image/svg+xml," + encodeURIComponent(still(echarts, spec, drawnAt));
        return;
      }
      const { option, width, height } = layOut(echarts, spec, drawnAt);
      Object.assign(plot.style, { width: width + "px", height: height + "px" });
      chart?.dispose();
      chart = echarts.init(plot, spec.theme, { renderer: "svg", width, height });
      chart.setOption(option);
    } catch (error) {
      box.textContent = "This chart could not be drawn: " + error.message;
    }
  };
  new ResizeObserver(() => setTimeout(draw)).observe(box); // later, since drawing resizes the box
});
