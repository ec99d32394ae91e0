// Small parts that both screens use.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { waitFor } from "../store";
import { Button } from "./Note";

export const classes = (...names: unknown[]) => names.filter(Boolean).join(" ");

export const Brand = ({ href }: { href?: string }) => (
  <a class="brand" href={href}>
    <img src="meeple.svg" alt="meeplug" />
    <span aria-hidden="true">meeplug</span>
  </a>
);

/** A button that asks for a file, and hands it to `use`. */
export function FileButton(props: { label: string; accept: string; use: (file: File) => unknown }) {
  const input = useRef<HTMLInputElement>(null);
  const onChange = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    const file = currentTarget.files?.[0];
    currentTarget.value = ""; // so that the same file, corrected, can be chosen again
    return file && props.use(file);
  };
  return (
    <>
      <Button onPress={() => input.current?.click()}>{props.label}</Button>
      <input type="file" accept={props.accept} hidden ref={input} onChange={onChange} />
    </>
  );
}

/** A list to pick one from. `options` are values with their words. */
export function Select(props: {
  options: [string, string][];
  value: string;
  onPick: (value: string) => unknown;
  label?: string;
  name?: string;
}) {
  return (
    <select
      value={props.value}
      aria-label={props.label}
      data-key={props.name}
      onChange={({ currentTarget }) => props.onPick(currentTarget.value)}
    >
      {props.options.map(([value, words]) => (
        <option key={value} value={value}>
          {words}
        </option>
      ))}
    </select>
  );
}

export function Tick(props: {
  isOn: boolean;
  onTick: (isOn: boolean) => unknown;
  children: ComponentChildren;
}) {
  return (
    <label class="tick">
      <input
        type="checkbox"
        checked={props.isOn}
        onChange={({ currentTarget }) => props.onTick(currentTarget.checked)}
      />
      {props.children}
    </label>
  );
}

/** The answer to a request, which is put again whenever `version` changes. */
export function useAnswer<T>(ask: () => Promise<T>, version: unknown): T | undefined {
  const [answer, setAnswer] = useState<T>();
  useLayoutEffect(() => {
    let isWanted = true;
    waitFor(ask().then((found) => isWanted && setAnswer(found)));
    return () => {
      isWanted = false;
    };
  }, [version]);
  return answer;
}
