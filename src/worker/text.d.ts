/** A module and its imports as the text of one script. See build/inline-script.ts. */
declare module "*?script" {
  const text: string;
  export default text;
}
