// What the kernel asks of JavaScript.

/** Throws, and so never returns. */
export declare function outOfMemory(): void;
