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
        const targets = [...svg.querySelectorAll(".targets rect")].map(target => {
            const area = boxOf(target);
            const isInside = ({box}) => box.left >= area.left - 2 && box.right <= area.right + 2
                && box.y + box.height / 2 > area.top && box.y + box.height / 2 < area.bottom;
            const label = labels.filter(isInside).sort((a, b) => a.box.x - b.box.x)[0]?.text;
            return {area, label, name: target.textContent.split("\n")[0]};
        }).filter(target => target.label);
        // In a timeline, a bar is read together with the named bars above it.
        const isTimeline = svg.closest("#timeline");
        const owners = new Map();
        for (const {area, label, name} of targets) {
            const middle = area.x + area.width / 2;
            const above = targets.filter(each => each.area.top < area.top && each.area.left < middle && middle < each.area.right);
            const reading = [label, ...isTimeline ? above.map(each => each.label) : [],
                             svg.querySelector(".rows") ? "" : Math.round(area.top)].join("\n");
            if ((owners.get(reading) ?? name) !== name)
                faults.push(`${label} names both ${name} and ${owners.get(reading)}`);
            owners.set(reading, name);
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
