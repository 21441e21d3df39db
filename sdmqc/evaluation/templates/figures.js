const TONES = { helped: colour("accepted"), harmed: colour("rejected"), model_set: colour("accepted") };
const STROKES = [[colour("accepted"), "none"], [colour("rejected"), "7 4"], [colour("benchmark"), "2 4"]];

// `rows` are [name, numbers, tone]. Three numbers are an estimate within its interval, and five are a box plot.
function rangeChart(width, title, subtitle, rows, span) {
  const values = [...span, ...rows.flatMap(([, numbers]) => numbers)];
  const ticks = roundTicks(Math.min(...values), Math.max(...values));
  const letters = Math.min(Math.max(...rows.map(([name]) => name.length)), Math.floor(width / 14));
  const left = 7 * letters + 10, bottom = 22 * rows.length + 4, x = linear(ticks[0], ticks.at(-1), left, width - 16);
  const axis = ticks.flatMap((tick) => [
    rule(x(tick), 0, x(tick), bottom, colour(tick ? "line" : "soft")),
    label(x(tick), bottom + 14, "middle", +tick.toFixed(6)),
  ]);
  const marks = rows.flatMap(([name, numbers, tone], index) => {
    const y = 22 * index + 13, at = numbers.map(x), stroke = TONES[tone] ?? colour("soft");
    const centre = at.length === 5
      ? [element("rect", { x: at[1], y: y - 6, width: at[3] - at[1], height: 12, fill: "#fff", stroke }), rule(at[2], y - 6, at[2], y + 6, stroke, 2.5)]
      : [element("circle", { cx: at[1], cy: y, r: 4, fill: stroke })];
    const cut = name.length > letters ? `${name.slice(0, letters - 1)}…` : name;
    return [label(left - 8, y + 4, "end", cut), rule(at[0], y, at.at(-1), y, stroke, 1.5), ...centre];
  });
  const chart = figure(title, subtitle, [...axis, ...marks]);
  chart.querySelector("svg").setAttribute("viewBox", `0 0 ${width} ${bottom + 20}`);
  return chart;
}

// Each of `curves` is a suitability for each of `xs`. Classes get dots instead of lines.
function responseChart(_, title, xs, curves, classes) {
  const [y, axis] = verticalAxis(0, 1), x = linear(xs[0], xs.at(-1), PLOT.left, PLOT.right);
  const ends = [[xs[0], "start"], [xs.at(-1), "end"]].map(([at, anchor]) => label(x(at), 168, anchor, +at.toPrecision(3)));
  const marks = curves.flatMap((ys, series) => {
    const [stroke, dashes] = STROKES[series], d = xs.map((at, index) => `${index ? "L" : "M"}${x(at)},${y(ys[index])}`).join("");
    return classes
      ? xs.map((at, index) => element("circle", { cx: x(at), cy: y(ys[index]), r: 5 - series, fill: stroke }))
      : [element("path", { d, fill: "none", stroke, "stroke-width": 2.5, "stroke-dasharray": dashes })];
  });
  return figure(title, classes ? "Classes, by code" : "", [...axis, ...ends, ...marks]);
}

for (const place of document.querySelectorAll("[data-chart]")) {
  const [kind, ...given] = JSON.parse(place.dataset.chart);
  place.replaceWith({ rangeChart, responseChart }[kind](place.clientWidth || 340, ...given));
}
