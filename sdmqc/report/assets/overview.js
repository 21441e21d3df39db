// One hue from light to dark, which survives any colour blindness and a grey printer.
const SHADES = ["#c6dbef", "#8bbcdd", "#4f9bcb", "#1f6cb0", "#08366f"];

function drawCoverage(container) {
  const measure = COVERAGE.taxa.some((taxa) => taxa >= SHADES.length) ? "taxa" : "records";
  const values = COVERAGE[measure], most = values.reduce((a, b) => Math.max(a, b));
  const spread = measure === "taxa" ? (share) => 1 + (most - 1) * share ** 1.5 : (share) => most ** share;
  const steps = [...new Set(SHADES.map((_, index) => Math.ceil(spread(index / SHADES.length))))];
  const spots = COVERAGE.corners.map(([x1, y1, , , x2, y2], index) => [
    (unwrapped(x1) + unwrapped(x2)) / 2, (y1 + y2) / 2,
    `${COVERAGE.name[index]}: ${number(COVERAGE.taxa[index])} taxa, ${number(COVERAGE.records[index])} records`,
  ]);

  drawMap(container, spots, withoutStrays(spots), (pen, toPixels, drawCoast) => {
    COVERAGE.corners.forEach((corners, index) => {
      const pixels = [0, 2, 4, 6].map((at) => toPixels(corners[at], corners[at + 1]));
      if (Math.abs(pixels[0][0] - pixels[2][0]) > 20 * (1 + Math.abs(pixels[0][1] - pixels[2][1]))) return;
      pen.fillStyle = pen.strokeStyle = SHADES[steps.findLastIndex((step) => values[index] >= step)];
      pen.beginPath();
      for (const pixel of pixels) pen.lineTo(...pixel);
      pen.closePath();
      pen.fill();
      if (Math.abs(pixels[0][1] - pixels[2][1]) > 6) pen.strokeStyle = "#fff8";
      pen.stroke();
    });
    drawCoast();
    GAPS.forEach((gap, index) => {
      const [x, y] = toPixels(gap.longitude, gap.latitude);
      Object.assign(pen, { fillStyle: colour("review"), font: "bold 10px sans-serif", textAlign: "center", textBaseline: "middle" });
      pen.beginPath();
      pen.arc(x, y, 7.5, 0, 2 * Math.PI);
      pen.fill();
      pen.fillStyle = "#000";
      pen.fillText(index + 1, x, y + 0.5);
    });
  });

  byId("coverage-legend").append(measure === "taxa" ? "Taxa in a square:" : "Records in a square:", ...steps.map((step, index) => {
    const end = (steps[index + 1] ?? most + 1) - 1;
    return element("span", {}, element("i", { style: `background: ${SHADES[index]}` }), end > step ? `${number(step)}–${number(end)}` : number(step));
  }));
}

// One record on another continent should not shrink the atlas to a dot.
function withoutStrays(spots) {
  const near = (axis) => {
    const sorted = spots.map((spot) => spot[axis]).sort((a, b) => a - b);
    const low = sorted[Math.floor(spots.length * 0.05)], high = sorted[Math.floor(spots.length * 0.95)];
    return (spot) => spot[axis] >= 2 * low - high - 0.5 && spot[axis] <= 2 * high - low + 0.5;
  };
  return spots.filter(near(0)).filter(near(1));
}

if (byId("coverage-map")) drawCoverage(byId("coverage-map"));
if (RUNS.length > 1) {
  const series = [["Accepted", "accepted"], ["For review", "review"], ["Rejected", "rejected"], ["Model set", "model-set"]];
  byId("trend-charts").append(...series.map(([title, kind], index) =>
    lineChart(title, "records by run", RUNS.map((run) => run[0]), RUNS.map((run) => run[index + 1]), colour(kind), true)));
}
