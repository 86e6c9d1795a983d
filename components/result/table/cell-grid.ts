import type { ComponentProps, KeyboardEvent, MouseEvent } from "react";
import { centreOf, type Picked } from "../cells";

const STEPS: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** Makes a table's body one tab stop, whose cells are reached by the arrow keys and picked by Enter or a click. */
export function cellGrid(pick: (row: number, column: number, at: Picked["at"]) => void): ComponentProps<"tbody"> {
  function locate({ target }: KeyboardEvent | MouseEvent): { cell: HTMLElement; row: number; column: number } | null {
    const cell = (target as Element).closest("td");
    // A subtotal is no row of the result, and has buttons of its own.
    const row = cell?.parentElement?.dataset.row;
    return cell && row ? { cell, row: Number(row), column: cell.cellIndex } : null;
  }
  return {
    onClick(event) {
      const found = locate(event);
      // Dragging over a cell selects its text for copying.
      if (!found || getSelection()?.toString()) return;
      pick(found.row, found.column, { x: event.clientX, y: event.clientY });
    },
    onKeyDown(event) {
      const found = locate(event);
      const step = STEPS[event.key];
      if (!found || !(step || event.key === "Enter" || event.key === " ")) return;
      event.preventDefault();
      if (step)
        event.currentTarget
          .querySelector<HTMLTableRowElement>(`[data-row="${found.row + step[0]}"]`)
          ?.cells[found.column + step[1]]?.focus();
      else pick(found.row, found.column, centreOf(found.cell));
    },
  };
}
