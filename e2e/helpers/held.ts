/** For a reply that must wait until the test lets it go. */
export function held() {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  return { released, release };
}
