import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";

interface ButtonProps {
  children: ComponentChildren;
  onClick?: () => void;
  /** The primary button of its view. Any button without `onClick` submits its form. */
  main?: boolean;
  disabled?: boolean;
}

export function Button({ children, onClick, main, disabled }: ButtonProps): JSX.Element {
  return (
    <button
      type={onClick ? "button" : "submit"}
      class={main ? "button main" : "button"}
      disabled={disabled}
      onClick={onClick}
    >
      {children}
    </button>
  );
}

interface FieldProps {
  label: string;
  value: string;
  onChange(value: string): void;
}

export function TextBox({
  label,
  value,
  onChange,
  hint,
  options,
  isNumber,
}: FieldProps & { hint?: string; options?: readonly string[]; isNumber?: boolean }): JSX.Element {
  const list = useId();
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="text"
        inputMode={isNumber ? "numeric" : undefined}
        value={value}
        placeholder={hint}
        maxLength={500}
        autocomplete="off"
        list={options && list}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
      {options && (
        <datalist id={list}>
          {options.map((option) => (
            <option key={option} value={option} />
          ))}
        </datalist>
      )}
    </label>
  );
}

/** Each option is a string, or a [value, label] pair. */
export function Select({
  label,
  value,
  onChange,
  options,
}: FieldProps & { options: readonly (string | readonly [string, string])[] }): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {options
          .map((option) => (typeof option === "string" ? [option, option] : option))
          .map(([key, text]) => (
            <option key={key} value={key}>
              {text}
            </option>
          ))}
      </select>
    </div>
  );
}

export function CheckBox({
  label,
  checked,
  onChange,
}: {
  label: string;
  checked: boolean;
  onChange(checked: boolean): void;
}): JSX.Element {
  return (
    <label class="check">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
      <span>{label}</span>
    </label>
  );
}

export function Form({
  onSubmit,
  children,
  class: names = "stack",
}: {
  onSubmit(): void;
  children: ComponentChildren;
  class?: string;
}): JSX.Element {
  const submit = (event: Event): void => {
    event.preventDefault();
    onSubmit();
  };
  return (
    <form class={names} onSubmit={submit}>
      {children}
    </form>
  );
}
