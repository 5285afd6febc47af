// Whatever is set into a wall is painted for a wall that runs from left to right.
import { box, line, linear, oval, placed, radial, TURN, type Pen } from './pen.ts';

const DARK = '#141923';
const STEEL = ['#c9d4e3', '#8796ad', '#4d596f'];

function hazardStripes(pen: Pen, colour: string, between: string, halfHeight: number): void {
  pen.save();
  box(pen, between, 0, 0, 1, halfHeight);
  pen.clip();
  for (let x = -1.5; x <= 1.5; x += 0.5) line(pen, colour, 0.18, x - 0.6, 0.6, x + 0.6, -0.6);
  pen.restore();
}

function slab(pen: Pen, ...colours: string[]): void {
  box(pen, '#0005', 0, 0, 1, 0.92);
  box(pen, DARK, 0, 0, 1, 0.76);
  box(pen, linear(pen, 0, 0.7, ...colours), 0, 0, 1, 0.68);
}

function threshold(pen: Pen): void {
  box(pen, '#11151dcc', 0, 0, 1, 0.74);
  box(pen, '#566175', 0, 0, 1, 0.66);
  for (const y of [-0.16, 0.16]) box(pen, '#1a1f29', 0, y, 1, 0.04);
}

export function paintShutDoor(pen: Pen): void {
  slab(pen, '#8fe6dc', '#2fa7a6', '#1a6673');
  for (const x of [-0.52, 0.52]) box(pen, '#0d3c4a66', x, 0, 0.26, 0.42, 0.1);
  line(pen, DARK, 0.09, -0.1, -0.7, -0.1, -0.15, 0.1, 0.15, 0.1, 0.7);
  for (const x of [-0.52, 0.52]) box(pen, '#eafffb', x, 0, 0.05, 0.24, 0.05);
}

export function paintOpenDoor(pen: Pen): void {
  threshold(pen);
  for (const y of [-0.56, 0.56]) {
    for (const x of [-0.5, 0.5]) box(pen, '#5ff0d8', x, y, 0.34, 0.08, 0.08);
  }
}

export function paintOpenFirelock(pen: Pen): void {
  threshold(pen);
  for (const y of [-0.48, 0.48])
    placed(pen, 0, y, 0, 1, () => hazardStripes(pen, '#ffd23e', '#3a3220', 0.22));
}

export function paintShutFirelock(pen: Pen): void {
  slab(pen, '#ff8f70', '#d8362a', '#861a1c');
  hazardStripes(pen, '#ffd23e', '#1c1a14', 0.3);
}

export function paintMesh(pen: Pen): void {
  box(pen, linear(pen, 1, 1, '#3457a8a0', '#16265aa0'), 0, 0, 1, 1);
  for (const at of [-1, -0.5, 0, 0.5, 1]) {
    const [colour, halfWidth] = Math.abs(at) === 1 ? ['#93a7cc', 0.09] : ['#8fa6d6', 0.03];
    box(pen, colour, at, 0, halfWidth, 1);
    box(pen, colour, 0, at, 1, halfWidth);
  }
}

export function paintFlap(pen: Pen): void {
  box(pen, '#0004', 0, 0, 1, 0.72);
  for (const x of [-0.75, -0.25, 0.25, 0.75]) {
    box(pen, '#24123a', x, 0, 0.25, 0.66, 0.2);
    box(
      pen,
      linear(pen, 0, 0.62, '#d9b3ff', '#9a62dd', '#6b3bb0', '#9a62dd', '#c69bf7'),
      x,
      0,
      0.2,
      0.61,
      0.16,
    );
  }
  box(pen, DARK, 0, 0, 1, 0.13);
  box(pen, STEEL[0], 0, 0, 1, 0.07);
}

export function paintGlass(pen: Pen): void {
  box(pen, linear(pen, 0, 0.7, '#b5f0ffcc', '#5ab8e880', '#8adcf8b0'), 0, 0, 1, 0.7);
  line(pen, '#ffffffa0', 0.16, -0.5, 0.4, 0, -0.4);
  line(pen, '#ffffff70', 0.07, -0.1, 0.4, 0.4, -0.4);
  for (const y of [-0.7, 0.7]) box(pen, '#e4faff', 0, y, 1, 0.06);
}

export function paintVent(pen: Pen): void {
  box(pen, '#0006', 0.04, 0.06, 0.94, 0.92, 0.3);
  box(pen, linear(pen, 0.9, 0.9, ...STEEL), 0, 0, 0.88, 0.88, 0.24);
  oval(pen, DARK, 0, 0, 0.76);
  oval(pen, '#6dffc0', 0, 0, 0.7);
  oval(pen, radial(pen, 0, 0, 0.6, '#1f7d66', '#0a1a1c'), 0, 0, 0.6);
  for (const y of [-0.36, -0.12, 0.12, 0.36]) box(pen, STEEL[0], 0, y, Math.sqrt(0.33 - y * y), 0.055, 0.05);
  for (const x of [-0.68, 0.68]) for (const y of [-0.68, 0.68]) oval(pen, DARK, x, y, 0.055);
}

/** It blows to the right. */
export function paintFanHousing(pen: Pen): void {
  box(pen, DARK, 0, 0, 1, 1, 0.2);
  box(pen, linear(pen, 0.9, 0, '#4d596f', '#8796ad'), 0, 0, 0.93, 0.93, 0.16);
  oval(pen, radial(pen, -0.14, 0, 0.74, '#202838', '#090c12'), -0.14, 0, 0.74);
  line(pen, DARK, 0.26, 0.48, -0.66, 0.83, 0, 0.48, 0.66);
  line(pen, '#ffb53d', 0.17, 0.48, -0.66, 0.83, 0, 0.48, 0.66);
}

export function paintFanBlades(pen: Pen): void {
  for (let blade = 0; blade < 3; blade++) {
    placed(pen, 0, 0, (TURN * blade) / 3, 1, () => {
      pen.beginPath();
      pen.moveTo(0, 0);
      pen.bezierCurveTo(0.5, -0.75, 1.05, -0.35, 0.92, 0.2);
      pen.quadraticCurveTo(0.5, 0.3, 0, 0);
      pen.fillStyle = linear(pen, 0, 0.45, '#f2f7ff', '#7f90aa');
      pen.fill();
    });
  }
  oval(pen, DARK, 0, 0, 0.25);
  oval(pen, '#ffb53d', 0, 0, 0.15);
}
