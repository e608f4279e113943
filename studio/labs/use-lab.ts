import { useState } from "preact/hooks";
import { InputError } from "../../src/schema/index.ts";

export interface Lab<Settings, Result> {
  readonly settings: Settings;
  /** Of the last settings that were possible. */
  readonly result: Result;
  /** Why the settings are impossible. */
  readonly error?: string;
  /** The value of one setting and the way to change it, as a `Slider` takes them. */
  bind<Key extends keyof Settings>(
    key: Key,
  ): { value: Settings[Key]; onInput: (value: Settings[Key]) => void };
  reset(): void;
}

/** So that a lab is as it was left, after a visit to another page. */
const left = new WeakMap<object, unknown>();

/** A setting's key is its label: "startAngle" is "Start angle". */
function labelOf(key: string): string {
  return key[0].toUpperCase() + key.slice(1).replace(/[A-Z]/g, (cap) => ` ${cap.toLowerCase()}`);
}

export function useLab<Settings extends object, Result>(
  start: Settings,
  run: (settings: Settings) => Result,
): Lab<Settings, Result> {
  type State = Pick<Lab<Settings, Result>, "settings" | "result" | "error">;
  const [state, setState] = useState<State>(
    () => (left.get(start) as State | undefined) ?? { settings: start, result: run(start) },
  );
  left.set(start, state);

  function change(alter: (last: Settings) => Settings): void {
    setState((last) => {
      const settings = alter(last.settings);
      try {
        return { settings, result: run(settings) };
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        return { ...last, settings, error: `${labelOf(String(error.path[0]))}: ${error.reason}` };
      }
    });
  }
  return {
    ...state,
    bind: (key) => ({
      value: state.settings[key],
      onInput: (value) => change((last) => ({ ...last, [key]: value })),
    }),
    reset: () => change(() => start),
  };
}
