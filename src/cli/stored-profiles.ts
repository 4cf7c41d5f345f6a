import { localStorageDirectory } from '../actor/stored-input.js';
import { openProfiles, type ProfileReader } from '../catalogue/state/profile-store.js';
import { parseSettings, type Settings } from '../config/input.js';
import { InputError, quote } from '../config/input-error.js';
import { readLocalStorages } from '../crawl/storage/local-storages.js';
import { stateStoreNameOf } from '../model/storage.js';

/** The shop profiles of a catalogue on this machine. A mistyped name must not pass for a shop without a profile. */
export async function openStoredProfiles(
  name: string,
  storage: string | undefined,
  settings: Settings,
): Promise<ProfileReader> {
  const { catalogueName = name } = parseSettings({ catalogueName: name });
  const directory = storage ?? localStorageDirectory();
  const storages = readLocalStorages(directory);
  const keys: string[] = [];
  await (await storages.openStore(stateStoreNameOf(catalogueName))).forEachKey((key) => void keys.push(key));
  if (keys.length === 0) throw new InputError(`There is no catalogue ${quote(name)} in ${directory}. Check --storage.`);
  return openProfiles({ ...settings, catalogueName }, storages);
}
