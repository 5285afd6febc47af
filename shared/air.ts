/** Air is counted in whole units, which makes conservation exact. */
export const UNITS_PER_ATM = 2 ** 20;
