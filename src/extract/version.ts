/** Raise it with any change that can alter a record: stored records are reused after a 304 only while it stays the same. */
export const EXTRACTOR_VERSION = 2;
