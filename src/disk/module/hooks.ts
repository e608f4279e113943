import { register } from "node:module";

/** Runs on Node's loader thread, which shares no code with this one. */
const HOOKS = `
let scene, command;
export function initialize(data) {
  ({ scene, command } = data);
}
export async function resolve(specifier, context, next) {
  if (specifier === scene) return { ...(await next(specifier, context)), format: "module" };
  try {
    return await next(specifier, context);
  } catch (error) {
    if (error.code !== "ERR_MODULE_NOT_FOUND" || specifier.split("/")[0] !== "aplomb") throw error;
    return next(specifier, { ...context, parentURL: command });
  }
}`;

/**
 * Lets a scene load from any folder: as an ES module whatever the nearest package.json says, and
 * with the command's own Aplomb where none is installed.
 */
export function prepareImport(scene: string): void {
  const data = { scene, command: import.meta.url };
  register(`data:text/javascript,${encodeURIComponent(HOOKS)}`, { data });
}
