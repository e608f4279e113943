import { wiggleFormat } from "../../noise/wiggle.ts";
import { annotate } from "../../schema/help.ts";
import { angleIn } from "./angles.ts";

export const sceneWiggle = annotate(wiggleFormat(angleIn), { id: "wiggle" });
