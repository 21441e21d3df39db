const ROWS_PER_CLICK = 100;
const collator = new Intl.Collator("en", { numeric: true });

// Sort by a heading, filter by words, and show long tables a part at a time.
function enliven(container) {
  const body = container.querySelector("tbody");
  const search = container.querySelector("input");
  const more = container.appendChild(element("p", { class: "more" }));
  let rows = [...body.rows];
  let shown = Number(container.dataset.shown);

  function refresh() {
    const words = search?.value.toLowerCase().split(/\s+/).filter(Boolean) ?? [];
    let matches = 0;
    for (const row of rows) {
      const fits = words.every((word) => row.textContent.toLowerCase().includes(word));
      row.hidden = !fits || ++matches > shown;
    }
    const button = element("button", {}, "Show more");
    button.onclick = showMore;
    more.replaceChildren(...(matches > shown ? [button, ` ${number(shown)} of ${number(matches)}`] : matches ? [] : ["No row fits."]));
  }

  function showMore() {
    shown += ROWS_PER_CLICK;
    refresh();
  }

  function sortBy(heading) {
    const numeric = heading.classList.contains("n");
    const sign = heading.ariaSort === "ascending" ? -1 : 1;
    const key = (row) => {
      const text = row.cells[heading.cellIndex]?.firstChild?.textContent ?? "";
      return numeric ? parseFloat(text.replace(/[,<>]/g, "")) || 0 : text;
    };
    const compare = numeric ? (a, b) => a - b : collator.compare;
    rows = rows.map((row) => [key(row), row]).sort(([a], [b]) => sign * compare(a, b)).map(([, row]) => row);
    for (const other of heading.parentNode.cells) other.ariaSort = null;
    heading.ariaSort = sign > 0 ? "ascending" : "descending";
    for (const row of rows) body.append(row);
    refresh();
  }

  for (const heading of container.querySelectorAll("th")) {
    heading.tabIndex = 0;
    heading.onclick = () => sortBy(heading);
    heading.onkeydown = (event) => event.key === "Enter" && sortBy(heading);
  }
  // On paper there is no button to press, and these two are what a coordinator works from.
  if (["queue", "check-results"].includes(container.id)) addEventListener("beforeprint", showMore, { once: true });
  search?.addEventListener("input", refresh);
  refresh();
}

document.querySelectorAll(".table[data-shown]").forEach(enliven);
