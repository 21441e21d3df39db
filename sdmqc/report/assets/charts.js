const PLOT = { left: 48, right: 330, top: 10, bottom: 150 };

const linear = (low, high, from, to) => (value) => from + ((value - low) / (high - low || 1)) * (to - from);
const label = (x, y, anchor, words) => element("text", { x, y, "text-anchor": anchor }, words);
const rule = (x1, y1, x2, y2, stroke = colour("line"), width = 1) => element("line", { x1, y1, x2, y2, stroke, "stroke-width": width });

function roundTicks(low, high, whole) {
  const rough = (high - low || 1) / 4, unit = 10 ** Math.floor(Math.log10(rough));
  const step = Math.max(unit * [1, 2, 5, 10].find((times) => unit * times >= rough), whole ? 1 : 0);
  const first = Math.floor(low / step), last = Math.max(Math.ceil(high / step), first + 1);
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
}

function figure(title, subtitle, marks) {
  const svg = element("svg", { viewBox: "0 0 340 186", role: "img", "aria-label": title }, ...marks);
  return element("figure", {}, element("figcaption", {}, title, element("small", {}, subtitle)), svg);
}

function verticalAxis(low, high, whole) {
  const ticks = roundTicks(low, high, whole);
  const y = linear(ticks[0], ticks.at(-1), PLOT.bottom, PLOT.top);
  return [y, ticks.flatMap((tick) => [rule(PLOT.left, y(tick), PLOT.right, y(tick)), label(PLOT.left - 6, y(tick) + 4, "end", number(tick))])];
}

function lineChart(title, subtitle, xs, ys, stroke, fromZero = false) {
  const [y, axis] = verticalAxis(fromZero ? 0 : Math.min(...ys), Math.max(...ys), fromZero);
  const x = linear(xs[0], xs.at(-1), PLOT.left, PLOT.right);
  const d = xs.map((at, index) => `${index ? "L" : "M"}${x(at)},${y(ys[index])}`).join("");
  const ends = [label(PLOT.left, 168, "start", number(xs[0])), label(PLOT.right, 168, "end", number(xs.at(-1)))];
  const last = element("circle", { cx: x(xs.at(-1)), cy: y(ys.at(-1)), r: 3.5, fill: stroke });
  return figure(title, subtitle, [...axis, ...ends, element("path", { d, fill: "none", stroke, "stroke-width": 2 }), last]);
}

// `layers` are [counts, colour], stacked from the bottom.
function barChart(title, subtitle, names, layers) {
  const stacked = (index, upTo) => layers.slice(0, upTo).reduce((sum, [counts]) => sum + counts[index], 0);
  const [y, axis] = verticalAxis(0, Math.max(...names.map((_, index) => stacked(index))), true);
  const x = linear(0, names.length, PLOT.left, PLOT.right), width = x(0.8) - x(0);
  const bars = names.flatMap((name, index) => [
    label(x(index + 0.5), 168, "middle", name),
    ...layers.map(([, fill], layer) => {
      const top = y(stacked(index, layer + 1));
      return element("rect", { x: x(index + 0.1), y: top, width, height: y(stacked(index, layer)) - top, fill });
    }),
  ]);
  return figure(title, subtitle, [...axis, ...bars]);
}

// `boxes` are [name, size, five quantiles, colour].
function boxChart(title, subtitle, boxes) {
  const values = boxes.flatMap(([, , quantiles]) => quantiles);
  const [y, axis] = verticalAxis(Math.min(...values), Math.max(...values));
  const x = linear(0, boxes.length, PLOT.left, PLOT.right);
  const marks = boxes.flatMap(([name, size, [low, lower, median, upper, high], fill], index) => [
    rule(x(index + 0.5), y(low), x(index + 0.5), y(high), fill, 1.5),
    element("rect", { x: x(index + 0.3), y: y(upper), width: x(0.4) - x(0), height: y(lower) - y(upper), fill }),
    rule(x(index + 0.25), y(median), x(index + 0.75), y(median), colour("ink"), 2),
    label(x(index + 0.5), 168, "middle", name),
    label(x(index + 0.5), 183, "middle", size),
  ]);
  return figure(title, subtitle, [...axis, ...marks]);
}
