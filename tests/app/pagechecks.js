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

const channelsOf = color => color.match(/[\d.]+/g).slice(0, 3).map(Number);
const hex = channels => "#" + channels.map(level => Math.round(level).toString(16).padStart(2, "0")).join("");

function groundOf(element) {
    const color = getComputedStyle(element).backgroundColor;
    return color.startsWith("rgba") ? groundOf(element.parentElement) : channelsOf(color);
}

function paintedOver(ground, shape) {
    const {fill, fillOpacity} = getComputedStyle(shape);
    return fill.startsWith("rgb") ? channelsOf(fill).map((level, n) => ground[n] + (level - ground[n]) * fillOpacity) : ground;
}

// Each colour of text with the colour behind it, as "#rrggbb #rrggbb".
function inksAndGrounds() {
    const pairs = new Set();
    for (const element of document.querySelectorAll("body :not(svg *, script)")) {
        const isInput = element.matches("input");
        const ink = getComputedStyle(element, isInput ? "::placeholder" : null).color;
        if (isInput || [...element.childNodes].some(node => node.data?.trim()))
            pairs.add(`${hex(channelsOf(ink))} ${hex(groundOf(element))}`);
    }
    for (const picture of [...document.querySelectorAll("g.light, g.dark")].filter(e => e.getClientRects().length)) {
        const shapes = [];
        for (const element of picture.querySelectorAll("rect, path, text")) {
            const box = element.getBoundingClientRect();
            if (!element.matches("text")) {
                shapes.push({element, box});
                continue;
            }
            const middle = new DOMPoint(box.x + box.width / 2, box.y + box.height / 2);
            const ground = shapes
                .filter(({element, box}) => box.width > 4 && box.left < middle.x && middle.x < box.right
                            && element.isPointInFill(middle.matrixTransform(element.getScreenCTM().inverse())))
                .reduce((below, shape) => paintedOver(below, shape.element), groundOf(picture));
            pairs.add(`${hex(paintedOver(ground, element))} ${hex(ground)}`);
        }
    }
    return [...pairs];
}
