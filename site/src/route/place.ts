// Where the reader is on a page, so that Back can return there.

const FOCUSABLE = "a[href], button, input, select, textarea, summary";
/** What scrolls: the page, and a matrix that does not fit it. */
const SCROLLING = "html, .matrix";

/** Elements go by their order, as the page is drawn anew from the same data. */
export interface Place {
  focus: number;
  scrolls: { left: number; top: number }[];
}

export function currentPlace(): Place {
  return {
    focus: [...document.querySelectorAll(FOCUSABLE)].findIndex(
      (it) => it === document.activeElement,
    ),
    scrolls: Array.from(document.querySelectorAll(SCROLLING), (it) => ({
      left: it.scrollLeft,
      top: it.scrollTop,
    })),
  };
}

/** With no place, it goes to the top of the view. */
export function goTo({ focus, scrolls }: Place = { focus: -1, scrolls: [] }): void {
  const focused = document.querySelectorAll<HTMLElement>(FOCUSABLE)[focus];
  (focused ?? document.querySelector("main"))?.focus({ preventScroll: true });
  document.querySelectorAll(SCROLLING).forEach((element, index) => {
    element.scrollTo(scrolls[index] ?? { left: 0, top: 0 });
  });
}
