/** An engine's handles, by the names of their bodies. */
export class ByName<Handle> extends Map<string, Handle> {
  override get(name: string): Handle {
    const handle = super.get(name);
    if (handle === undefined) throw new Error(`no body is named "${name}"`);
    return handle;
  }
}
