import { runActor } from './actor/run-actor.js';
import { exitWith, reportError } from './terminal/exit-code.js';

await exitWith(await runActor().catch(reportError));
