/** Says whether the point in the middle of a tile belongs to it. */
export type Area = (x: number, y: number) => boolean;
export type Spot = readonly [x: number, y: number];

export function disc([centreX, centreY]: Spot, radius: number): Area {
  return (x, y) => Math.hypot(x - centreX, y - centreY) <= radius;
}

export function box([centreX, centreY]: Spot, halfWidth: number, halfHeight: number): Area {
  return (x, y) => Math.abs(x - centreX) <= halfWidth && Math.abs(y - centreY) <= halfHeight;
}

export function octagon(centre: Spot, halfWidth: number, halfHeight = halfWidth): Area {
  const cut = halfWidth + halfHeight - 0.58 * Math.min(halfWidth, halfHeight);
  const inBox = box(centre, halfWidth, halfHeight);
  return (x, y) => inBox(x, y) && Math.abs(x - centre[0]) + Math.abs(y - centre[1]) <= cut;
}

export function ring(centre: Spot, inner: number, outer: number): Area {
  return without(disc(centre, outer), disc(centre, inner));
}

export function tube([fromX, fromY]: Spot, [toX, toY]: Spot, radius: number): Area {
  const [spanX, spanY] = [toX - fromX, toY - fromY];
  return (x, y) => {
    const along = ((x - fromX) * spanX + (y - fromY) * spanY) / (spanX * spanX + spanY * spanY);
    const share = Math.min(1, Math.max(0, along));
    return Math.hypot(x - fromX - share * spanX, y - fromY - share * spanY) <= radius;
  };
}

export function union(...areas: Area[]): Area {
  return (x, y) => areas.some((area) => area(x, y));
}

export function overlap(...areas: Area[]): Area {
  return (x, y) => areas.every((area) => area(x, y));
}

export function without(area: Area, hole: Area): Area {
  return (x, y) => area(x, y) && !hole(x, y);
}

/** The tiles just outside an area, corners included. */
export function shell(area: Area): Area {
  const steps = [-1, 0, 1];
  return (x, y) => !area(x, y) && steps.some((dx) => steps.some((dy) => area(x + dx, y + dy)));
}

/** A map in the making, as symbols. It starts as space. */
export class Blueprint {
  private readonly rows: string[][];

  constructor(width: number, height: number) {
    this.rows = Array.from({ length: height }, () => Array<string>(width).fill('~'));
  }

  /** Draws over any symbol, or only over those in `over`. */
  draw(symbol: string, area: Area, over?: string) {
    this.rows.forEach((row, y) => {
      row.forEach((old, x) => {
        if ((over?.includes(old) ?? true) && area(x + 0.5, y + 0.5)) row[x] = symbol;
      });
    });
  }

  holding(symbols: string): Area {
    return (x, y) => symbols.includes(this.rows[Math.floor(y)]?.[Math.floor(x)] ?? '~');
  }

  toYaml() {
    return `map: |\n${this.rows.map((row) => `  ${row.join('')}\n`).join('')}`;
  }
}
