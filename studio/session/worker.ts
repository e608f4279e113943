import { answerCalls } from "../../src/worker/calls.ts";
import { studioMethods } from "./methods.ts";

answerCalls(studioMethods());
