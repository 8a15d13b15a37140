import {
  CellValueType,
  ColorKit,
  HorizontalAlign,
  type ICellData,
  type IStyleData,
  type Nullable,
  VerticalAlign,
  WrapStrategy,
} from "@univerjs/core";
import type { Content, Format, Stored } from "../book/book.ts";
import { parseTyped } from "../book/typing.ts";

export function storedValue(cell: Nullable<ICellData>): Stored {
  if (cell?.p?.body) return cell.p.body.dataStream.replace(/\r\n$/, "").replaceAll("\r", "\n");
  if (cell?.v === undefined || cell.v === null) return "";
  return cell.t === CellValueType.BOOLEAN ? Boolean(cell.v) : cell.v;
}

function valueType(value: Stored): CellValueType {
  if (typeof value === "number") return CellValueType.NUMBER;
  if (typeof value === "boolean") return CellValueType.BOOLEAN;
  // Forced text shows its apostrophe in the editor, so that editing it does not turn it into something else.
  return parseTyped(value, "en_US", 2000).value === value ? CellValueType.STRING : CellValueType.FORCE_STRING;
}

export function cellData({ value, formula, numberFormat }: Content): ICellData {
  const data: ICellData = { v: null, f: formula ?? null, si: null, p: null };
  if (value !== "") Object.assign(data, { v: typeof value === "boolean" ? Number(value) : value, t: valueType(value) });
  return numberFormat ? { ...data, s: { n: { pattern: numberFormat } } } : data;
}

/** Univer keeps some colours as rgb(230,244,234), and a script reads #e6f4ea. */
export function asHex(color: Nullable<string>): string | undefined {
  return color ? new ColorKit(color).toHexString() : undefined;
}

const HORIZONTAL = { left: HorizontalAlign.LEFT, center: HorizontalAlign.CENTER, right: HorizontalAlign.RIGHT };
const VERTICAL = { top: VerticalAlign.TOP, middle: VerticalAlign.MIDDLE, bottom: VerticalAlign.BOTTOM };

export function styleData(format: Format): IStyleData {
  const style: IStyleData = {};
  if (format.numberFormat !== undefined) style.n = { pattern: format.numberFormat };
  if (format.bold !== undefined) style.bl = format.bold ? 1 : 0;
  if (format.color !== undefined) style.cl = format.color ? { rgb: format.color } : null;
  if (format.background !== undefined) style.bg = format.background ? { rgb: format.background } : null;
  if (format.fontSize !== undefined) style.fs = format.fontSize;
  if (format.horizontal) style.ht = HORIZONTAL[format.horizontal];
  if (format.vertical) style.vt = VERTICAL[format.vertical];
  if (format.wrap === "clip") style.tb = WrapStrategy.CLIP;
  else if (format.wrap !== undefined) style.tb = format.wrap ? WrapStrategy.WRAP : WrapStrategy.OVERFLOW;
  return style;
}
