import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Popup } from "../../../kit/pickers/Popup.tsx";
import "./controls.css";

interface Props {
  label: string;
  onClose(): void;
  children: ComponentChildren;
}

/** A small dialog beside its parent element. Its first control takes the focus. */
export function Popover({ label, onClose, children }: Props) {
  const own = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const first = own.current?.querySelector<HTMLElement>(":is(input, select, button):enabled");
    first?.focus({ preventScroll: true });
  }, []);
  return (
    <Popup label={label} onClose={onClose}>
      <div class="table-popover" ref={own}>
        {children}
      </div>
    </Popup>
  );
}

interface ButtonProps {
  label: string;
  icon: LucideIcon;
  /** Whether what it controls is in use. */
  active?: boolean;
  children(close: () => void): ComponentChildren;
}

/** A toolbar's button, which loses its text where there is no room for it. */
export function PopoverButton({ label, icon: Icon, active, children }: ButtonProps) {
  const [isOpen, open] = useState(false);
  const close = () => open(false);
  return (
    <div class="table-opener">
      <button
        type="button"
        class={`button ghost small table-tool${active ? " active" : ""}`}
        aria-haspopup="dialog"
        aria-expanded={isOpen}
        title={label}
        onClick={() => open(!isOpen)}
      >
        <Icon size={15} aria-hidden="true" />
        <span>{label}</span>
      </button>
      {isOpen && (
        <Popover label={label} onClose={close}>
          {children(close)}
        </Popover>
      )}
    </div>
  );
}

interface ItemProps {
  icon: LucideIcon;
  onClick(): void;
  children: ComponentChildren;
}

export function Item({ icon: Icon, onClick, children }: ItemProps) {
  return (
    <button type="button" class="table-item" onClick={onClick}>
      <Icon size={15} aria-hidden="true" />
      <span>{children}</span>
    </button>
  );
}
