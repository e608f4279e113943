export * from "../index";
export { work } from "./crew";
