import { german } from './de.js';
import { english } from './en.js';
import { french } from './fr.js';
import type { Language } from './language.js';

export const LANGUAGES: readonly Language[] = [german, english, french];
