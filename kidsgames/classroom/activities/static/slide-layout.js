// Lays a step out as a slide. Its figure goes in line with the text or beside it, whichever leaves the
// figure larger. The text is shrunk only if the figure would otherwise be too small to read.

const SMALLEST_ZOOM = 0.55; // Below this the text would be too small to read, so the step scrolls.
const [SMALLEST_FIGURE, LARGEST_FIGURE] = [0.58, 1.3]; // As multiples of its natural size.
// Before a figure is shrunk to fewer pixels across than this, the text gives way, as far as this zoom.
const [NARROW_FIGURE, COMFORTABLE_ZOOM] = [360, 0.85];
const SIDE_WIDTHS = [0, 0.28, 0.36, 0.44, 0.52, 0.6]; // How much of the slide's width lies beside the text.
const GAP = 20; // In pixels, between the text and the figure.

export function overflows(step) {
  const area = step.parentNode;
  const isTooWide = (part) => part.scrollWidth > part.clientWidth + 1 && part.clientWidth;
  return area.scrollHeight > area.clientHeight + 1 || [...step.querySelectorAll("pre, math, table, .text")].some(isTooWide);
}

export function fit(step) {
  const figure = figureOf(step);
  for (let percent = 100; percent >= 100 * SMALLEST_ZOOM; percent -= 5) {
    step.style.zoom = percent / 100;
    if (figure ? placeFigure(step, figure) : !overflows(step)) return;
  }
}

/** The pictures that the step recalls, or else a still picture of its own that is tall or has too little room. */
function figureOf(step) {
  step.style.zoom = "";
  setSideWidth(step, 0);
  for (const old of step.querySelectorAll(".figure")) {
    old.classList.remove("figure");
    old.style.zoom = "";
  }
  const still = step.querySelector(":scope > .output:has(img, svg):not(:has(.kg-game))");
  const picture = still?.querySelector(":scope > img");
  const isTall = picture && picture.naturalHeight > picture.naturalWidth;
  const figure = step.querySelector(".recalled:not([hidden])") ?? (isTall || overflows(step) ? still : null);
  figure?.classList.add("figure");
  return figure;
}

/** Give the figure its best place and size, and return whether the slide is good enough. */
function placeFigure(step, figure) {
  const area = step.parentNode;
  const { paddingTop, paddingBottom } = getComputedStyle(area);
  const height = area.clientHeight - parseFloat(paddingTop) - parseFloat(paddingBottom);
  setSideWidth(step, 0);
  figure.style.zoom = "";
  const natural = figure.getBoundingClientRect();

  figure.hidden = true;
  const layouts = SIDE_WIDTHS.map((side) => {
    setSideWidth(step, side);
    const text = step.getBoundingClientRect();
    const [across, down] = side ? [side * text.width - GAP, height] : [text.width, height - text.height - GAP];
    return { side, scale: overflows(step) ? 0 : Math.min(across / natural.width, down / natural.height, LARGEST_FIGURE) };
  });
  figure.hidden = false;

  const { side, scale } = layouts.reduce((best, each) => (each.scale > best.scale ? each : best));
  setSideWidth(step, side);
  figure.style.zoom = Math.max(scale, SMALLEST_FIGURE / 2);
  const isCramped = step.style.zoom > COMFORTABLE_ZOOM && scale < 1 && scale * natural.width < NARROW_FIGURE;
  return scale >= SMALLEST_FIGURE && !isCramped && !overflows(step);
}

function setSideWidth(step, side) {
  step.classList.toggle("beside", side > 0);
  step.style.paddingRight = `${100 * side}%`;
}
