/** For `Rename.of`: a column of Organizations, one of Templates, and the turn. */
export const COLUMN = "column";
export const TEMPLATE_COLUMN = "template column";
export const TURN = "turn";

/** A change of name. It is plain data, so that the Log can keep it and apply it to older entries. */
export interface Rename {
  /** The table whose row has been renamed, or one of the three above. */
  of: string;
  from: string;
  to: string;
  /** A roster row's ID. */
  id?: string;
  /** An organization and a clock both had the old name. */
  isShared?: true;
  /** For a GM's own column: what entries call it, before and after. */
  key?: [from: string, to: string];
}
