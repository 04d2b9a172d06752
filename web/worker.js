// Where a worker starts. The page sends it the program, already compiled.

import { initSync } from "./wallslide.js";
import { hear } from "./workers.js";

onmessage = ({ data }) => (data.program ? initSync({ module: data.program }) : hear(data));
