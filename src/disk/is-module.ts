/** Whether a scene's file is JavaScript. */
export const isModule = (file: string): boolean => /\.m?js$/i.test(file);
