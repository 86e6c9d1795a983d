/** A ref for a part that waits for the user, which would otherwise lie unseen below a tall result. */
export function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}
