// How far each address was scrolled, so that Back, a reload and a finished build lose no place.

const key = () => `place ${location.hash}`;
const side = () => document.querySelector(".concepts");
let watching = false;

function note() {
  if (watching) sessionStorage[key()] = JSON.stringify([scrollY, side()?.scrollTop ?? 0]);
}

/** Call before a view is taken off the page, which scrolls it. */
export function leavePlace() {
  watching = false;
}

/** Call once the view is drawn. */
export function returnToPlace() {
  const [page, list] = JSON.parse(sessionStorage[key()] ?? "[0, 0]");
  scrollTo(0, page);
  side()?.scrollTo(0, list);
  watching = true;
}

history.scrollRestoration = "manual";
for (const event of ["scroll", "click"]) addEventListener(event, note, true);
