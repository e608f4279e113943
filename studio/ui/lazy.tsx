import { signal } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { Message } from "./message.tsx";

/** A component whose code is fetched when it is first shown. */
export function lazy<Props extends object>(
  load: () => Promise<FunctionComponent<Props>>,
): FunctionComponent<Props> {
  const loaded = signal<FunctionComponent<Props>>();
  let loading: Promise<unknown> | undefined;
  const Failure = () => (
    <Message kind="error">This part of the studio could not be fetched. Reload the page.</Message>
  );
  return (props) => {
    loading ??= load().then(
      (component) => (loaded.value = component),
      (error: unknown) => {
        loaded.value = Failure;
        reportError(error);
      },
    );
    const Loaded = loaded.value;
    return Loaded ? <Loaded {...props} /> : <p class="panel muted">Loading…</p>;
  };
}
