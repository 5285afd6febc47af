import { seededRandom } from './noise.ts';
import { box, line, linear, oval, placed, radial, TURN, type Pen } from './pen.ts';

function softShadow(pen: Pen, x: number, y: number, radius: number): void {
  oval(pen, radial(pen, x, y, radius, '#000a', '#0007', '#0000'), x, y, radius);
}

function leaf(pen: Pen, light: string, dark: string): void {
  pen.beginPath();
  pen.moveTo(0, 0);
  pen.bezierCurveTo(0.25, -0.36, 0.7, -0.3, 1, 0);
  pen.bezierCurveTo(0.7, 0.3, 0.25, 0.36, 0, 0);
  pen.fillStyle = linear(pen, 0, 0.25, light, dark);
  pen.fill();
  pen.strokeStyle = '#0b2410aa';
  pen.lineWidth = 0.03;
  pen.stroke();
  line(pen, '#eaffc880', 0.028, 0.05, 0, 0.85, 0);
  for (const x of [0.25, 0.45]) line(pen, '#eaffc840', 0.02, x + 0.16, -0.15, x, 0, x + 0.16, 0.15);
}

export function paintBerries(pen: Pen): void {
  softShadow(pen, 0, 0, 1);
  placed(pen, 0.1, -0.1, -0.7, 0.85, () => leaf(pen, '#8fd65a', '#3c8a35'));
  // prettier-ignore
  const berries = [[-0.4, -0.3, 0.33], [0.42, 0.24, 0.35], [-0.26, 0.4, 0.34], [0.14, -0.42, 0.3], [0, 0.02, 0.37]];
  for (const [x, y, radius] of berries) {
    placed(pen, x, y, 0, radius, () => {
      oval(pen, '#3d0617', 0, 0, 1.06);
      oval(pen, radial(pen, -0.3, -0.35, 1.4, '#ffa9b6', '#f7446a', '#c01545', '#6e0a2c'), 0, 0, 1);
      oval(pen, '#fffd', -0.36, -0.42, 0.2, 0.15);
    });
  }
}

export function paintSeeds(pen: Pen): void {
  const random = seededRandom(3);
  for (let seed = 0; seed < 9; seed++) {
    const reach = 0.21 * Math.sqrt(8 - seed);
    placed(pen, reach * Math.cos(seed * 2.4), reach * Math.sin(seed * 2.4), random(0, TURN), 0.28, () => {
      oval(pen, '#21150a99', 0, 0, 1.15, 0.68);
      oval(pen, radial(pen, 0, -0.2, 1.1, '#f6e8bf', '#cdb37c', '#8d7342'), 0, 0, 1, 0.52);
      line(pen, '#7a613699', 0.09, -0.7, 0, 0.7, 0);
    });
  }
}

export function paintPlant(pen: Pen): void {
  softShadow(pen, 0, 0, 0.9);
  const random = seededRandom(5);
  const whorls = [
    { leaves: 7, length: 0.96, light: '#4fae4c', dark: '#1f6a38' },
    { leaves: 5, length: 0.66, light: '#9be063', dark: '#45a040' },
  ];
  for (const { leaves, length, light, dark } of whorls) {
    for (let i = 0; i < leaves; i++) {
      const angle = (TURN * (i + random(0, 0.3))) / leaves;
      placed(pen, 0, 0, angle, length * random(0.85, 1), () => leaf(pen, light, dark));
    }
  }
  for (let i = 0; i < 5; i++) {
    placed(pen, 0, 0, (TURN * i) / 5, 1, () => oval(pen, '#fff7ee', 0.12, 0, 0.1, 0.07));
  }
  oval(pen, '#ffc83d', 0, 0, 0.07);
}

/** A crater of fine sand, lit from the top left, round a dark shaft. */
export function paintMound(pen: Pen): void {
  const random = seededRandom(7);
  oval(pen, radial(pen, 0.1, 0.12, 0.88, '#2a160a', '#2a160ac0', '#2a160a90', '#2a160a00'), 0.1, 0.12, 0.88);
  oval(pen, radial(pen, 0, 0, 0.95, '#d9a968', '#dcae6e', '#d3a062', '#b98650', '#a8764400'), 0, 0, 0.95);
  pen.globalCompositeOperation = 'source-atop';
  box(pen, linear(pen, 0.55, 0.55, '#fff0c455', '#ffe9b822', '#3a1c0a33', '#3a1c0a99'), 0, 0, 1, 1);
  pen.globalCompositeOperation = 'source-over';
  oval(pen, radial(pen, 0, 0, 0.52, '#f3d195', '#f3d195', '#f3d195', '#f3d19500'), 0, 0, 0.52);
  oval(pen, linear(pen, 0.26, 0.26, '#59331a', '#9a6838', '#e6bd7e'), 0, 0, 0.36);
  for (let grain = 0; grain < 1100; grain++) {
    const [reach, angle, radius] = [
      0.24 + 0.7 * random() * random(0.5, 1),
      random(0, TURN),
      random(0.005, 0.015),
    ];
    const [x, y] = [reach * Math.cos(angle), reach * Math.sin(angle)];
    oval(pen, '#40220e66', x + radius * 0.6, y + radius * 0.6, radius);
    oval(pen, grain % 3 ? '#f1d09699' : '#a06c3ccc', x, y, radius);
  }
  oval(pen, radial(pen, 0, 0, 0.29, '#050201', '#0a0402', '#1a0b04', '#2e170900'), 0, 0, 0.29);
}
