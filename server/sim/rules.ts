/**
 * Raise it with any change that makes a world run differently. A saved log is replayed only under the rules
 * that wrote it; under others, its edits are applied with no time passing.
 */
export const RULES_VERSION = 1;
