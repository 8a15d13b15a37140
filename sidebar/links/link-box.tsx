import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Button } from "../parts/controls.tsx";
import { copyFrom } from "../parts/copy.ts";
import { QrCode } from "./qr-code.tsx";

interface Props {
  link: string;
  /** Such as `The test link`. */
  label: string;
  opens: string;
  children?: ComponentChildren;
}

/** A link, with the ways to hand it over. */
export function LinkBox({ link, label, opens, children }: Props): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState("");
  const [hasCode, setHasCode] = useState(false);
  return (
    <>
      <label class="field">
        <span class="unseen">{label}</span>
        <input ref={field} type="text" readOnly value={link} />
      </label>
      <div class="buttons-in-line">
        <Button onClick={() => setCopied(copyFrom(field.current) ? "Copied." : "Press Ctrl+C to copy it.")}>
          Copy
        </Button>
        <Button onClick={() => setHasCode(!hasCode)}>{hasCode ? "Hide QR code" : "QR code"}</Button>
        <a class="button" href={link} target="_blank" rel="noreferrer">
          {opens}
        </a>
        {children}
        <span role="status" class="quiet">
          {copied}
        </span>
      </div>
      {hasCode && <QrCode text={link} label={`${label} as a QR code`} />}
    </>
  );
}
