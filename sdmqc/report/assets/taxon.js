// In the order of drawing, so that doubtful records lie on top: [label, colour, corners of the shape, size, hollow].
const SYMBOLS = {
  unconfirmed: ["Not found, unconfirmed", "soft", 24, 3, true],
  absent: ["Confirmed absent", "ink", 4, 4.5, true],
  accepted: ["Accepted", "accepted", 24, 2.8],
  benchmark: ["Benchmark", "benchmark", 4, 4.2],
  rejected: ["Rejected", "rejected", 2, 5, true],
  review: ["For review", "review", 3, 6.5],
};
const NUMBER = Number(location.hash.slice(1));

function drawSymbol(pen, kind, x, y) {
  const [, name, corners, size, hollow] = SYMBOLS[kind];
  const corner = (turn) => [x + size * Math.sin(2 * Math.PI * turn), y - size * Math.cos(2 * Math.PI * turn)];
  pen.beginPath();
  if (kind === "rejected") {
    for (const turn of [1 / 8, 3 / 8]) { pen.moveTo(...corner(turn)); pen.lineTo(...corner(turn + 0.5)); }
  } else {
    for (let index = 0; index < corners; index++) pen.lineTo(...corner((index + (kind === "absent") / 2) / corners));
    pen.closePath();
  }
  const outline = hollow ? colour(name) : kind === "review" ? "#000" : "#fff";
  Object.assign(pen, { fillStyle: colour(name), strokeStyle: outline, lineWidth: kind === "rejected" ? 2 : hollow ? 1 : 0.6 });
  if (!hollow) pen.fill();
  pen.stroke();
}

function showMap(taxon) {
  const doubts = (taxon.doubts ?? []).map((doubt) => [doubt.status, doubt.longitude, doubt.latitude, `${doubt.record_id}: ${doubt.reasons}`]);
  const sites = (taxon.sites ?? []).map((site) => [site.status, site.longitude, site.latitude, `${site.site}: ${site.status}`]);
  const believed = (taxon.places ?? []).flatMap(({ kind, x, y }) => x.map((longitude, index) => [kind, longitude, y[index], ""]));
  const points = [...sites, ...believed, ...doubts].filter(([, x, y]) => x !== null && y !== null && Math.abs(y) <= 90 && Math.abs(x) <= 180);
  if (!points.length) return byId("taxon-map").parentNode.replaceWith(element("p", { class: "lead" }, "No record has a place."));

  const layers = Object.keys(SYMBOLS).map((kind) => [kind, points.filter(([other]) => other === kind)]).filter(([, own]) => own.length);
  const hidden = new Set();
  const spots = points.map(([, ...spot]) => spot);
  const [west, south, east, north] = BASEMAP.layers.at(-1)?.box ?? [];
  const near = spots.filter(([x, y]) => unwrapped(x) > west && unwrapped(x) < east && y > south && y < north);
  const redraw = drawMap(byId("taxon-map"), spots.filter(([, , words]) => words), near.length ? near : spots, (pen, toPixels) => {
    for (const [kind, own] of layers) if (!hidden.has(kind)) for (const [, x, y] of own) drawSymbol(pen, kind, ...toPixels(x, y));
  });
  for (const [kind] of layers) {
    const swatch = element("canvas", { width: 16, height: 16 }), tick = element("input", { type: "checkbox", checked: "" });
    drawSymbol(swatch.getContext("2d"), kind, 8, 9);
    tick.onchange = () => { hidden[tick.checked ? "delete" : "add"](kind); redraw(); };
    byId("taxon-legend").append(element("label", {}, tick, swatch, SYMBOLS[kind][0]));
  }
  const far = near.length > 0 && near.length < spots.length;
  byId("map-note").textContent = (taxon.summarised ? "With so many records, one mark stands for all accepted ones in its atlas square. " : "")
    + (far ? "Some records lie far outside this view; zoom out to see them." : "");
}

function showCharts(taxon) {
  const charts = byId("charts");
  if (taxon.months) {
    const counts = (status) => Array.from({ length: 12 }, (_, index) => taxon.months.find((row) => row.month === index + 1)?.[status] ?? 0);
    const layers = ["accepted", "review"].map((status) => [counts(status), colour(status)]);
    charts.append(barChart("Season", "Presences by month; those in review lie on top", [..."JFMAMJJASOND"], layers));
  }
  if (taxon.trace) {
    charts.append(lineChart("Annealing", "Best mean log likelihood so far, by step", taxon.trace.steps, taxon.trace.values, colour("model-set")));
  }
  if (taxon.likelihoods) {
    const colours = { benchmark: "benchmark", selected: "accepted", other: "soft" };
    const boxes = taxon.likelihoods.map(({ kind, count, quantiles }) => [kind, number(count), quantiles, colour(colours[kind])]);
    charts.append(boxChart("Fit to the benchmark", "Log likelihood (0: any place); 90% whiskers", boxes));
  }
  byId("annealing").textContent = (taxon.months ? "" : "No presence is dated to a month. ") + (taxon.annealing ?? "");
}

function showTable(id, headings, rows) {
  if (!rows) return byId(id).remove();
  const cell = (tag, content, index) => element(tag, headings[index].endsWith("#") ? { class: "n" } : {}, content);
  const head = element("thead", {}, element("tr", {}, ...headings.map((heading, index) => cell("th", heading.replace("#", ""), index))));
  const body = element("tbody", {}, ...rows.map((row) => element("tr", {}, ...row.map((value, index) => cell("td", value, index)))));
  const table = element("div", { class: "table", "data-shown": 10 }, element("div", { class: "scroll" }, element("table", {}, head, body)));
  enliven(byId(id).appendChild(table));
}

// Called by the data file.
function showTaxon(taxa) {
  const taxon = taxa.find((each) => each.number === NUMBER);
  if (!taxon) return;
  document.title = byId("name").textContent = taxon.taxon;
  byId("common-name").textContent = taxon.vernacularName;
  byId("sensitive").hidden = !taxon.sensitive;
  const counts = { records: "records", accepted: "accepted", review: "for review", rejected: "rejected", model_ready: "in the model set", absences: "sites absent when last surveyed" };
  for (const [key, words] of Object.entries(counts)) {
    if (taxon[key] !== null) byId("counts").append(element("div", {}, element("b", {}, number(taxon[key])), words));
  }
  showMap(taxon);
  showCharts(taxon);
  const percent = (share) => (share === null ? "" : `${Math.floor(share * 100)}%`);
  showTable("doubts", ["Record", "Status", "Date", "Why"], taxon.doubts?.map((doubt) => [
    element("code", {}, doubt.record_id), element("span", { class: `badge ${doubt.status}` }, doubt.status), element("span", { class: "whole" }, doubt.date), doubt.reasons]));
  showTable("sites", ["Site", "Season", "Status", "Visits#", "Chance of finding it#", "More visits needed#"], taxon.sites?.map((site) => [
    site.site, site.season, site.status, site.visits, percent(site.detection), site.needed || ""]));
}

addEventListener("hashchange", () => location.reload());
document.body.append(element("script", { src: `taxa/${Math.floor(NUMBER / TAXA_PER_FILE)}.js` }));
