import { describe } from 'vitest';
import { BUY_BOXES } from '../../../fixtures/buy-boxes/index.js';
import { testBuyBoxes } from './full-page.js';

describe.each(Object.entries(BUY_BOXES))('%s', (_, boxes) => testBuyBoxes(boxes));
