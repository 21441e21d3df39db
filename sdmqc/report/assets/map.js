const SEA = "#e4eef5", LAND = "#fbfaf6", COAST = "#1d273366";
const METRES_PER_DEGREE = 111195;

// Longitudes run on past 180 around the scheme's centre, so that the date line cuts nothing in two.
const unwrapped = (longitude) => ((longitude - BASEMAP.centre + 540) % 360) - 180 + BASEMAP.centre;

// A map that pans and zooms; gives the function that redraws it.
// `paint(pen, toPixels, drawCoast)` draws on the land; `spots` are [longitude, latitude, words].
function drawMap(container, spots, fitted, paint) {
  const canvas = element("canvas", { role: "img", "aria-label": "Map" });
  const caption = element("output");
  const buttons = [["+", "Zoom in", () => zoom(2)], ["−", "Zoom out", () => zoom(0.5)], ["⌂", "Fit", fit]];
  const controls = buttons.map(([sign, label, onclick]) => Object.assign(element("button", { "aria-label": label }, sign), { onclick }));
  container.replaceChildren(canvas, element("div", { class: "zoom" }, ...controls), caption);
  const pen = canvas.getContext("2d");
  let width, height, centreX, centreY, scale, squeeze;
  const toPixels = (x, y) => [width / 2 + (x - centreX) * scale * squeeze, height / 2 - (y - centreY) * scale];

  function fit() {
    [width, height] = [container.clientWidth, container.clientHeight];
    const span = (values) => values.reduce(([low, high], value) => [Math.min(low, value), Math.max(high, value)], [Infinity, -Infinity]);
    const [west, east] = span(fitted.map(([x]) => unwrapped(x))), [south, north] = span(fitted.map(([, y]) => y));
    [centreX, centreY] = [(west + east) / 2, (south + north) / 2];
    squeeze = Math.max(Math.cos((centreY * Math.PI) / 180), 0.2);
    scale = 0.88 * Math.min(width / squeeze / Math.max(east - west, 0.2), height / Math.max(north - south, 0.2));
    draw();
  }

  function zoom(factor, x = width / 2, y = height / 2) {
    centreX += ((x - width / 2) / scale / squeeze) * (1 - 1 / factor);
    centreY -= ((y - height / 2) / scale) * (1 - 1 / factor);
    scale *= factor;
    draw();
  }

  function draw() {
    [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.fillStyle = SEA;
    pen.fillRect(0, 0, width, height);
    const coasts = BASEMAP.layers.map(drawLand);
    paint(pen, (x, y) => toPixels(unwrapped(x), y), coasts.at(-1));
    drawScale();
  }

  function drawLand({ box: [west, south, east, north], rings }) {
    const [left, top] = toPixels(west, north), [right, bottom] = toPixels(east, south);
    const frame = new Path2D(), land = new Path2D();
    // A pixel inside the box, to hide the straight edges along which the land was cut.
    frame.rect(left + 1, top + 1, right - left - 2, bottom - top - 2);
    for (const ring of rings) ring.forEach((x, i) => i % 2 || land[i ? "lineTo" : "moveTo"](...toPixels(x, ring[i + 1])));
    pen.fillStyle = SEA;
    pen.fill(frame);
    pen.fillStyle = LAND;
    pen.fill(land, "evenodd");
    const drawCoast = () => {
      pen.save();
      pen.clip(frame);
      Object.assign(pen, { strokeStyle: COAST, lineWidth: 0.8 }).stroke(land);
      pen.restore();
    };
    drawCoast();
    return drawCoast;
  }

  function drawScale() {
    const metres = 10 ** Math.floor(Math.log10((200 / scale) * METRES_PER_DEGREE));
    Object.assign(pen, { globalAlpha: 1, fillStyle: colour("ink"), font: "12px sans-serif", textAlign: "left", textBaseline: "bottom" });
    pen.fillRect(12, height - 14, (metres / METRES_PER_DEGREE) * scale, 2);
    pen.fillText(metres < 1000 ? `${metres} m` : `${number(metres / 1000)} km`, 12, height - 17);
  }

  function describe({ offsetX, offsetY }) {
    let nearest = 14, words = "";
    for (const [longitude, latitude, text] of spots) {
      const [x, y] = toPixels(unwrapped(longitude), latitude);
      const distance = Math.hypot(x - offsetX, y - offsetY);
      if (distance <= nearest) [nearest, words] = [distance, text];
    }
    caption.textContent = words;
  }

  canvas.onpointerdown = (event) => { canvas.setPointerCapture(event.pointerId); describe(event); };
  canvas.onpointermove = (event) => {
    if (!event.buttons) return describe(event);
    centreX -= event.movementX / scale / squeeze;
    centreY += event.movementY / scale;
    draw();
  };
  canvas.ondblclick = (event) => zoom(2, event.offsetX, event.offsetY);
  // A plain turn of the wheel scrolls the page; a pinch arrives as Ctrl and the wheel.
  canvas.onwheel = (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoom(event.deltaY < 0 ? 1.25 : 0.8, event.offsetX, event.offsetY);
  };
  new ResizeObserver(fit).observe(container);
  return draw;
}
