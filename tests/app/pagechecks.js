// SPDX-License-Identifier: GPL-3.0-or-later
// What TestBrowser asks of an open page.

// The labels of its pictures that overlap, are cut off, or are the same for different things.
function labelFaults() {
    return [...document.querySelectorAll("svg")].filter(e => e.getClientRects().length).flatMap(svg => {
        const boxOf = e => e.getBoundingClientRect();
        const labels = [...svg.querySelectorAll(".light text")].filter(e => e.textContent.trim())
            .map(e => ({text: e.textContent, box: boxOf(e)}));
        const faults = [];
        labels.forEach(({text, box}, place) => {
            if (box.left < boxOf(svg).left - 1 || box.right > boxOf(svg).right + 1)
                faults.push(`${text} is cut off`);
            for (const other of labels.slice(0, place)) {
                const across = Math.min(box.right, other.box.right) - Math.max(box.left, other.box.left);
                const down = Math.min(box.bottom, other.box.bottom) - Math.max(box.top, other.box.top);
                if (across > 1 && down > box.height / 3)
                    faults.push(`${text} overlaps ${other.text}`);
            }
        });
        const owners = new Map();
        for (const target of svg.querySelectorAll(".targets rect")) {
            const area = boxOf(target);
            const [label] = labels.filter(({box}) => box.left >= area.left - 2 && box.right <= area.right + 2
                                                  && box.y + box.height / 2 > area.top && box.y + box.height / 2 < area.bottom)
                .sort((a, b) => a.box.x - b.box.x);
            const name = target.textContent.split("\n")[0];
            const key = target.parentNode.matches(".rows") ? label?.text : `${label?.text} at ${Math.round(area.top)}`;
            if (label && (owners.get(key) ?? name) !== name)
                faults.push(`${label.text} names both ${name} and ${owners.get(key)}`);
            owners.set(key, name);
        }
        return faults.map(fault => `${svg.getAttribute("aria-label")}: ${fault}`);
    });
}

// Each colour of text with the colour behind it, as "#rrggbb #rrggbb".
function inksAndGrounds() {
    const hex = color => "#" + color.match(/\d+/g).slice(0, 3).map(n => (+n).toString(16).padStart(2, "0")).join("");
    const groundOf = e => getComputedStyle(e).backgroundColor.startsWith("rgba") ? groundOf(e.parentElement)
                                                                                  : getComputedStyle(e).backgroundColor;
    const written = [...document.querySelectorAll("body :not(svg *, script)")]
        .filter(e => e.matches("input") || [...e.childNodes].some(node => node.data?.trim()));
    return [...new Set(written.map(e => hex(getComputedStyle(e, e.matches("input") ? "::placeholder" : null).color) + " " + hex(groundOf(e))))];
}
