declare module "upng-js" {
  const UPNG: {
    /** Frames of RGBA, as a PNG or an APNG. No colours are dropped if `colors` is 0. */
    encode(
      frames: ArrayBuffer[],
      width: number,
      height: number,
      colors: number,
      milliseconds?: number[],
    ): ArrayBuffer;
  };
  export default UPNG;
}
