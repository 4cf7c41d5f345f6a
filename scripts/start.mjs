// `npm start`: the actor, on the stored INPUT. The sample INPUT names the demo shop, so that it works without a
// network, and the shop is served for as long as the input names it.
import { readStoredInput } from '../build/actor/stored-input.js';
import { serveDemoShop } from './demo-shop.mjs';

const DEMO_PORT = 4680;

// The actor reports an input that cannot be read.
const input = await readStoredInput().catch(() => null);
if (JSON.stringify(input).includes(`//127.0.0.1:${DEMO_PORT}/`)) {
  await serveDemoShop(DEMO_PORT).then(
    () => console.error('Serving the demo shop. Put your own URLs in storage/key_value_stores/default/INPUT.json.'),
    (error) => console.error(`The demo shop was not started: ${error.message}`),
  );
}
await import('../dist/main.js');
