// Sorts the class list by the column whose heading is pressed, and the other way when it is pressed again.
for (const button of document.querySelectorAll("th[data-first] button")) {
  const heading = button.closest("th");
  const body = heading.closest("table").tBodies[0];
  const value = (row, column) => Number(row.cells[column].dataset.value);
  button.disabled = false;
  button.onclick = () => {
    const order = { ascending: "descending", descending: "ascending" }[heading.ariaSort] ?? heading.dataset.first;
    for (const other of heading.parentElement.cells) other.ariaSort = other === heading ? order : null;
    const [column, sign] = [heading.cellIndex, order === "ascending" ? 1 : -1];
    const compare = (a, b) => sign * (value(a, column) - value(b, column)) || value(a, 0) - value(b, 0);
    body.append(...[...body.rows].sort(compare));
  };
}
