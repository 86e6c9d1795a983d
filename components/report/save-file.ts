/** Hands the browser a file to save: one made here, or the path of one that the server sends. */
export function saveFile(file: Blob | string, name = ""): void {
  const href = typeof file === "string" ? file : URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // The browser reads the address some time after the click.
  if (file !== href) setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
