// SPDX-License-Identifier: GPL-3.0-or-later
// Makes each table sort and filter. It reads names only as text, and writes none.
"use strict";

const collator = new Intl.Collator("en", {numeric: true});

function make(name, properties) {
    return Object.assign(document.createElement(name), properties);
}

// Unknown values go last in either direction.
function sortRows(body, rows, header, direction) {
    const isFigure = header.classList.contains("figure");
    const keyed = rows.map(row => {
        const cell = row.cells[header.cellIndex];
        return {row, key: isFigure ? cell.dataset.value : cell.textContent};
    });
    keyed.sort((a, b) => !a.key || !b.key ? !a.key - !b.key
                                          : direction * (isFigure ? a.key - b.key : collator.compare(a.key, b.key)));
    body.replaceChildren(...keyed.map(each => each.row));
}

function addSorting(box, body, rows) {
    const headers = [...box.querySelectorAll("thead th")];
    for (const header of headers) {
        header.replaceChildren(make("button", {type: "button", textContent: header.textContent}));
        header.addEventListener("click", () => {
            const before = header.getAttribute("aria-sort");
            const rises = before ? before === "descending" : !header.classList.contains("figure");
            headers.forEach(each => each.removeAttribute("aria-sort"));
            header.setAttribute("aria-sort", rises ? "ascending" : "descending");
            sortRows(body, rows, header, rises ? 1 : -1);
            box.scrollTop = 0;
        });
    }
}

function addFilter(box, rows) {
    const noun = box.getAttribute("aria-label");
    const texts = rows.map(row => [row.dataset.search, row.cells[0].title,
        ...[...row.querySelectorAll("th, .words")].map(cell => cell.textContent)].join("\n").toLowerCase());
    const input = make("input", {type: "search", name: noun, placeholder: `Filter the ${noun}`});
    input.setAttribute("aria-label", input.placeholder);
    const count = make("output", {className: "note"});
    const filter = () => {
        const wanted = input.value.trim().toLowerCase();
        rows.forEach((row, place) => row.hidden = !texts[place].includes(wanted));
        const shown = rows.filter(row => !row.hidden).length;
        count.textContent = `${shown.toLocaleString("en")} of ${rows.length.toLocaleString("en")} shown`;
    };
    input.addEventListener("input", filter);
    filter();
    const bar = make("div", {className: "filter"});
    bar.append(input, count);
    box.before(bar);
}

for (const box of document.querySelectorAll(".table")) {
    const body = box.querySelector("tbody");
    const rows = [...body.rows];
    addSorting(box, body, rows);
    addFilter(box, rows);
}
