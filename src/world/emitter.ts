import { didYouMean, InputError, quote } from "../schema/index.ts";
import { listChoices } from "../schema/wording.ts";

type Handler<Value> = (value: Value) => void;

/** Calls handlers in the order that they were added. One may add or remove others as it runs. */
export abstract class Emitter<Events> {
  readonly #handlers: Map<keyof Events, readonly Handler<never>[]>;

  constructor(names: readonly (keyof Events & string)[]) {
    this.#handlers = new Map(names.map((name) => [name, []]));
  }

  on<Name extends keyof Events>(name: Name, handler: Handler<Events[Name]>): () => void {
    const handlers = this.#handlers.get(name);
    if (!handlers) {
      const names = [...this.#handlers.keys()] as string[];
      const hint = didYouMean(String(name), names) || ` Use ${listChoices(names)}.`;
      throw new InputError([], `there is no event ${quote(String(name))}.${hint}`);
    }
    if (typeof handler !== "function") throw new InputError(["handler"], "must be a function.");
    let isOn = true;
    const entry: Handler<Events[Name]> = (value) => void (isOn && handler(value));
    this.#handlers.set(name, [...handlers, entry]);
    this.handlersChanged();
    return () => {
      isOn = false;
      this.#handlers.set(
        name,
        this.#handlers.get(name)!.filter((other) => other !== entry),
      );
      this.handlersChanged();
    };
  }

  protected abstract handlersChanged(): void;

  protected isHeard(name: keyof Events): boolean {
    return this.#handlers.get(name)!.length > 0;
  }

  /** @internal */
  emit<Name extends keyof Events>(name: Name, value: Events[Name]): void {
    for (const handler of this.#handlers.get(name)!) (handler as Handler<Events[Name]>)(value);
  }
}
