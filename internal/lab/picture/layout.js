// layOut fits a chart to the pixels that there are, which only the browser knows. A spec leaves
// room for one line of each text: this wraps the texts, and adds room for the further lines.
// The width that it returns is more than was available if the chart must scroll.
function layOut(echarts, spec, available) {
  const option = structuredClone(spec.option);
  const line = 15, plain = "12px sans-serif";
  const measure = (text, font = plain) => echarts.format.getTextRect(String(text), font).width;
  const widest = (texts) => texts.reduce((most, text) => Math.max(most, measure(text)), 0);
  const lines = (text) => text.split("\n").length;
  const wrap = (text, room, font) => String(text).split("\n").map((paragraph) => {
    const rows = [""];
    for (const word of paragraph.split(/(?<= )/)) {
      for (const piece of measure(word.trimEnd(), font) > Math.max(room, 110) ? word : [word]) { // only a very long word is broken
        if (rows.at(-1) && measure((rows.at(-1) + piece).trimEnd(), font) > room) rows.push("");
        rows[rows.length - 1] += piece;
      }
      if (rows.length > 20) return rows.slice(0, 20).join("\n") + "…";
    }
    return rows.map((row) => row.trimEnd()).join("\n");
  }).join("\n");

  let width = Math.max(Math.min(available, spec.width || available), spec.minWidth), height = spec.height;
  const visible = Math.min(width, available);
  const xs = option.xAxis ?? [], ys = option.yAxis ?? [], [x] = xs;
  const grid = option.grid?.[0] ?? (x ? (option.grid = [{ containLabel: true, left: 24, top: 60, bottom: 40 }])[0] : {});
  const side = (name) => Number(grid[name] ?? 40); // NaN for a percentage, which is left alone
  const grow = (name, pixels) => {
    if (side(name) >= 0) grid[name] = side(name) + pixels;
    height += pixels;
  };

  const { title, legend } = option;
  let added = 0, bottom = 16;
  for (const [key, style, size, weight] of [["text", "textStyle", 15, "bold "], ["subtext", "subtextStyle", 12, ""]]) {
    if (!title?.[key]) continue;
    const fontSize = title[style]?.fontSize ?? size, lineHeight = 1.25 * fontSize;
    title[key] = wrap(title[key], visible - 12, `${weight}${fontSize}px sans-serif`);
    title[style] = { lineHeight, ...title[style] };
    added += lineHeight * (lines(title[key]) - 1);
    bottom += lineHeight * lines(title[key]) + 5;
  }
  added = Math.max(added, bottom - side("top") || 0);
  grow("top", added);
  for (const scale of option.visualMap ?? []) if (Number(scale.top) >= 0) scale.top = Number(scale.top) + added;

  let taken = side("left") + side("right") || 80; // the width that is not the plot's
  let rowsNeed = 0;
  for (const y of ys) {
    if (y.show === false) continue;
    if (y.type !== "category" || !y.data || y.axisLabel?.formatter) {
      taken += 40;
      continue;
    }
    const formatter = (name) => wrap(name, Math.max(72, visible * (y.position === "right" ? 0.2 : ys.length > 1 ? 0.3 : 0.4)));
    const names = y.data.map((name) => formatter(name?.value ?? name));
    y.axisLabel = { lineHeight: line - 1, ...y.axisLabel, formatter };
    taken += widest(names) + 8;
    const most = names.reduce((most, name) => Math.max(most, lines(name)), 1);
    if (most > 1) rowsNeed = Math.max(rowsNeed, names.length * (most * (line - 1) + 10));
  }
  const short = rowsNeed - (height - side("top") - side("bottom") - 20);
  if (short > 0) {
    height += short;
    for (const series of option.series ?? []) if (series.type === "bar") series.barMaxWidth ??= 20;
  }

  if (x && x.show !== false) width = Math.max(width, taken + 100);
  if (spec.minColumn) { // a heat map: its columns keep their width, and their names slant if they must
    width = Math.max(width, taken + spec.minColumn * x.data.length);
    const column = (width - taken) / x.data.length, name = widest(x.data);
    if (name + 6 > column && x.axisLabel && !x.axisLabel.rotate) {
      const upright = column < 18 || 0.71 * name > taken - side("right") + column / 2;
      const drop = upright ? name - 8 : 0.71 * name;
      x.axisLabel.rotate = upright ? 90 : 45;
      x.nameGap += drop;
      height += drop;
    }
  }
  if (x?.name && x.nameLocation === "middle") {
    x.name = wrap(x.name, width - taken + 2 * (side("right") || 0));
    x.nameTextStyle = { lineHeight: line, ...x.nameTextStyle };
    grow("bottom", line * (lines(x.name) - 1));
  }
  for (const axis of [...xs, ...ys]) {
    if (axis.type !== "value" && axis.type !== "log") continue;
    const formatter = (value) => (Math.abs(value) < 1e4 ? String(value) : echarts.format.addCommas(value)); // a year has no comma
    axis.axisLabel = { hideOverlap: true, margin: 10, formatter, ...axis.axisLabel };
  }
  if (x?.type === "value" && width - taken < 260) x.splitNumber ??= 2;

  if (legend?.show && legend.bottom === "0" && legend.data?.every((name) => typeof name === "string") && !legend.formatter) {
    const gap = 10, room = visible - 10, icon = 21;
    Object.assign(legend, { formatter: (name) => wrap(name, room - icon - 4), itemGap: gap, width: room });
    legend.textStyle = { lineHeight: line, ...legend.textStyle };
    if (width > visible) legend.left = 0;
    const names = legend.data.map(legend.formatter), rows = [];
    const stacked = names.some((name) => lines(name) > 1); // across, ECharts lets rows of unequal height collide
    if (stacked) Object.assign(legend, { orient: "vertical", align: "left" });
    let used = Infinity;
    for (const name of names) {
      const item = icon + measure(name);
      if (stacked || used + item > room) {
        rows.push(lines(name));
        used = 0;
      }
      used += item + gap;
    }
    grow("bottom", rows.reduce((sum, n) => sum + n * line + gap, -line - gap));
  }
  return { option, width: Math.ceil(width), height: Math.ceil(height) };
}

// still returns a chart as the text of an SVG file.
function still(echarts, spec, available) {
  const { option, width, height } = layOut(echarts, spec, available);
  const chart = echarts.init(null, spec.theme, { renderer: "svg", ssr: true, width, height });
  try {
    chart.setOption(option);
    return chart.renderToSVGString();
  } finally {
    chart.dispose();
  }
}
