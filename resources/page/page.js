// SPDX-License-Identifier: GPL-3.0-or-later
// Makes each table sort and filter, and links its rows to the pictures. It reads and writes names only as text.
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

// The filters are kept with each entry of the history, so that Back and Reload bring them back.
const filters = [...history.state?.filters ?? []];

function rememberFilters() {
    history.replaceState({filters}, "");
}

function addFilter(box, rows, number) {
    const noun = box.getAttribute("aria-label");
    const texts = rows.map(row => [row.dataset.search, row.cells[0].title,
        ...[...row.querySelectorAll("th, .words")].map(cell => cell.textContent)].join("\n").toLowerCase());
    const input = make("input", {type: "search", name: noun, autocomplete: "off",
                                 placeholder: `Filter the ${noun}`, value: filters[number] ?? ""});
    input.setAttribute("aria-label", input.placeholder);
    const count = make("output", {className: "note"});
    const filter = () => {
        const words = input.value.toLowerCase().split(/\s+/);
        rows.forEach((row, place) => row.hidden = !words.every(word => texts[place].includes(word)));
        const shown = rows.filter(row => !row.hidden).length;
        count.textContent = `${shown.toLocaleString("en")} of ${rows.length.toLocaleString("en")} shown`;
    };
    input.addEventListener("input", () => {
        filter();
        filters[number] = input.value;
        rememberFilters();
    });
    filter();
    const bar = make("div", {className: "filter"});
    bar.append(input, count);
    box.before(bar);
}

function layersOf(element) {
    const layers = new Set();
    for (const range of (element?.dataset.layers ?? "").split(" ").filter(Boolean)) {
        const [first, last = first] = range.split("-").map(Number);
        for (let layer = first; layer <= last; ++layer)
            layers.add(layer);
    }
    return layers;
}

// Those that stand for just these layers, or else for each layer the smallest that hold it, such as a folded block.
function targetsFor(picture, chosen) {
    const targets = [...picture.querySelectorAll("[data-layers]")].map(element => ({element, layers: layersOf(element)}));
    const layers = [...chosen];
    const exact = targets.filter(each => each.layers.size === chosen.size && layers.every(layer => each.layers.has(layer)));
    if (exact.length || picture.classList.contains("rows"))
        return exact;
    return layers.flatMap(layer => {
        const holders = targets.filter(each => each.layers.has(layer));
        const least = Math.min(...holders.map(each => each.layers.size));
        return holders.filter(each => each.layers.size === least);
    });
}

const choice = make("div", {className: "choice", hidden: true});
choice.setAttribute("role", "status");
let chosenElement = null;

function button(textContent, onclick) {
    return make("button", {type: "button", textContent, onclick});
}

// The pictures are seldom in sight beside a table, so the bar at the bottom leads to each mark.
function showChoice(name) {
    choice.replaceChildren(make("strong", {textContent: name}));
    for (const section of document.querySelectorAll("#timeline, #graph, #blocks, #layers")) {
        const mark = () => [...section.querySelectorAll(".marked, [aria-current]")].find(each => each.getClientRects().length);
        if (mark()) {
            choice.append(button(section.querySelector("h2").textContent,
                                 () => mark()?.scrollIntoView({block: "center", inline: mark().cells ? "start" : "center"})));
        }
    }
    choice.append(button("Clear", () => choose(null)));
}

// A row or a target of a picture, or null for nothing.
function choose(element) {
    chosenElement = element;
    document.querySelectorAll(".marked").forEach(each => each.classList.remove("marked"));
    document.querySelectorAll("tr[aria-current]").forEach(each => each.removeAttribute("aria-current"));
    choice.hidden = !element;
    if (!element)
        return;
    const layers = layersOf(element);
    const marked = [...document.querySelectorAll(".targets")].flatMap(picture => targetsFor(picture, layers));
    const rows = layers.size ? document.querySelectorAll(`tr[data-layers="${element.dataset.layers}"]`) : [];
    for (const each of [element, ...rows, ...marked.map(target => target.element)]) {
        if (each.cells)
            each.setAttribute("aria-current", "true");
        else
            each.classList.add("marked");
    }
    showChoice((element.cells?.[0] ?? element).textContent.split("\n").slice(0, 3).join(" · "));
}

function addChoosing(box, body) {
    box.addEventListener("keydown", event => {
        const rows = [...body.rows].filter(row => !row.hidden && row.dataset.layers);
        const current = rows.includes(chosenElement) ? rows.indexOf(chosenElement)
                                                     : rows.findIndex(row => row.hasAttribute("aria-current"));
        const wanted = {ArrowDown: current + 1, ArrowUp: current - 1, Home: 0, End: rows.length - 1}[event.key];
        if (wanted === undefined || !rows.length || event.altKey || event.ctrlKey || event.metaKey)
            return;
        event.preventDefault();
        choose(rows[Math.min(Math.max(wanted, 0), rows.length - 1)]);
        chosenElement.cells[0].scrollIntoView({block: "nearest"});
    });
}

document.querySelectorAll(".table").forEach((box, number) => {
    const body = box.querySelector("tbody");
    const rows = [...body.rows];
    addSorting(box, body, rows);
    addFilter(box, rows, number);
    addChoosing(box, body);
});
document.body.append(choice);
addEventListener("popstate", rememberFilters);
addEventListener("keydown", event => event.key === "Escape" && choose(null));
addEventListener("click", event => {
    const element = event.target.closest("tr[data-layers], .targets rect");
    if (element)
        choose(element === chosenElement ? null : element);
});
