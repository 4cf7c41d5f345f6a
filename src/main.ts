import { exitWith, reportError } from './actor/exit-code.js';
import { runActor } from './actor/run-actor.js';

await exitWith(await runActor().catch(reportError));
