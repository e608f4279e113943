// The build puts this file and all that it imports into one text, which `playInWorker` starts.
import { serveScenes } from "./serve.ts";

serveScenes();
