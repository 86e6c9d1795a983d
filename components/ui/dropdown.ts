// A module of its own, so that menus can load it after the first paint: it is a sixth of a page's JavaScript.
export { DropdownMenu } from "radix-ui";
