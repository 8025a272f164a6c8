// Saving a plot as SVG or PNG, and a table as CSV.

function save(name, blob) {
  const link = Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(blob) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

const svgText = (svg) => new XMLSerializer().serializeToString(svg);

function saveSvg(name, svg) {
  save(`${name}.svg`, new Blob([svgText(svg)], { type: "image/svg+xml" }));
}

// Three dots for each pixel are 300 dots an inch across a printed page.
async function savePng(name, svg) {
  const image = new Image();
  image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svgText(svg))}`;
  await image.decode();
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [3 * image.width, 3 * image.height];
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((blob) => save(`${name}.png`, blob));
}

// A column of figures becomes numbers that a spreadsheet can calculate with, all in one unit.
function forSpreadsheet([title, ...cells]) {
  const parts = cells.map((cell) => (cell === "–" ? null : cell.match(/^([\d,.]+) ?(\S*)$/) ?? false));
  for (const [name, sizes] of Object.entries({ "": { "": 1, "×": 1 }, ...UNITS })) {
    if (parts.every((part) => part === null || (part && Object.hasOwn(sizes, part[2])))) {
      const number = ([, digits, unit]) => {
        const plain = digits.replaceAll(",", "");
        return sizes[unit] === 1 ? plain : rounded(plain * sizes[unit]);
      };
      return [name ? `${title} (${name})` : title, ...parts.map((part) => (part ? number(part) : ""))];
    }
  }
  return [title, ...cells.map((cell) => (cell === "–" ? "" : cell))];
}

function csvCell(cell) {
  // A spreadsheet would run text that starts like a formula.
  const text = `${cell}`.replace(/^\s*[=+\-@]/, "'$&");
  return /[",]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function saveCsv(name, table) {
  const rows = [...table.rows];
  const columns = [...rows[0].cells].map((heading, place) => {
    const cells = rows.map((row) => row.cells[place].textContent);
    return heading.closest(".figure") ? forSpreadsheet(cells) : cells;
  });
  const lines = rows.map((_, place) => columns.map((column) => csvCell(column[place])).join(",") + "\r\n");
  // Without the byte order mark, Excel misreads µ and ±.
  save(`${name}.csv`, new Blob(["\ufeff", ...lines], { type: "text/csv" }));
}
