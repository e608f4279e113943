// What the kernel asks of JavaScript.

/** Throws, and so never returns. */
export declare function outOfMemory(): void;

/** JavaScript's views of the memory need remaking. */
export declare function memoryGrew(): void;

/** Throws if a worker has failed or, counting from `round` 1, has taken too long. */
export declare function checkWorkers(round: i32): void;

/** Charges the time since the last call to a `Stage`. Only while `scratch.isProfiling`. */
export declare function endStage(stage: i32): void;
