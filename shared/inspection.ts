export interface Vector {
  x: number;
  y: number;
}

export type AntState = 'foraging' | 'carrying' | 'goingHome' | 'resting';

/** One ant, and why it is going the way it is. */
export interface AntReport {
  id: number;
  /** In tiles. */
  x: number;
  y: number;
  state: AntState;
  scout: boolean;
  /** 1 when rested, 0 when it suffocates. */
  breath: number;
  /** 0 when fed, 1 when it starves. Always 0 in a world without `lifecycle`. */
  hunger: number;
  ageSeconds: number;
  /** A unit vector. */
  heading: Vector;
  /** The way to the food or nest that it is making straight for, if it sees one. */
  target?: Vector;
  /** Each is zero when it plays no part. */
  steering: {
    /** H: the heading of the marks that it senses, inverted on the way home. */
    trail: Vector;
    /** P: the offset in tiles to their centre of strength. */
    pull: Vector;
    crowding: Vector;
    thinAir: Vector;
    /** In tiles a second. */
    wind: Vector;
  };
}
