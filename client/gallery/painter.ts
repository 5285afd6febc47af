// A page can hold few WebGL canvases, so the gallery paints the game's figures and pictures with the 2D API.
import { ANT_FRAMES, WALK_FRAMES } from '../art/ant-art.ts';
import { GLOW } from '../art/light-art.ts';
import { particleArt } from '../art/particle-art.ts';
import { newPen, type Pen } from '../art/pen.ts';
import { Figure } from '../particles/figure.ts';
import type { Diorama } from './diorama.ts';
import { paintGround } from './ground.ts';
import { pictureOf } from './pictures.ts';

const ANT_TILES = 1.24;
const NIGHT = '8 12 36';
const DARKEST = 0.8;
const LIGHT_STRENGTH = 0.08;

/** Paints a diorama on a canvas, which it fills. */
export class Painter {
  private readonly pen: Pen;
  private readonly figure: Figure;
  private ground = { tiles: '', picture: newPen(1).canvas };

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly diorama: Diorama,
  ) {
    this.pen = canvas.getContext('2d')!;
    const { pool, probe } = diorama.director.engine;
    this.figure = new Figure(pool.particles, probe, diorama.world.camera);
    this.fit();
  }

  paint(): void {
    const { pen, canvas } = this;
    const { world, ants } = this.diorama;
    const darkness = 1 - world.state.sky.daylight;
    pen.reset();
    pen.drawImage(this.groundPicture(), 0, 0);
    for (let i = 0; i < ants.count; i++) {
      const frame = ANT_FRAMES[Math.floor(ants.strideAt(i) * WALK_FRAMES) % WALK_FRAMES];
      this.stamp(pictureOf(frame), ants.xAt(i), ants.yAt(i), ANT_TILES, ANT_TILES, ants.headingAt(i));
    }
    pen.resetTransform();
    pen.fillStyle = `rgb(${NIGHT} / ${DARKEST * darkness})`;
    if (darkness > 0) pen.fillRect(0, 0, canvas.width, canvas.height);
    this.paintParticles(darkness);
  }

  private fit(): void {
    const { canvas } = this;
    const { camera, mirror } = this.diorama.world;
    const { clientWidth: width, clientHeight: height } = canvas;
    canvas.width = width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    camera.viewport = { width, height };
    camera.showWholeMap();
    camera.pixelsPerTile = width / (this.diorama.set.shownTiles ?? mirror.width);
  }

  private paintParticles(darkness: number): void {
    const { pen, figure } = this;
    for (const { part, slots, count } of this.diorama.director.engine.pool.groups) {
      for (let i = 0; i < count; i++) {
        if (!figure.depict(slots[i], part)) continue;
        const { x, y, width, height, angle, colour, opacity } = figure;
        if (part.glow > 0 && darkness > 0) {
          pen.globalCompositeOperation = 'lighter';
          pen.globalAlpha = LIGHT_STRENGTH * darkness * opacity;
          this.stamp(pictureOf(GLOW, colour), x, y, 2 * part.glow);
        }
        pen.globalCompositeOperation = part.blend === 'add' ? 'lighter' : 'source-over';
        pen.globalAlpha = opacity;
        this.stamp(pictureOf(particleArt(part.art), colour), x, y, width, height, angle);
      }
    }
  }

  private groundPicture(): HTMLCanvasElement {
    const { mirror } = this.diorama.world;
    const tiles = mirror.terrain.planes.tiles.join();
    if (tiles === this.ground.tiles) return this.ground.picture;
    const pen = newPen(this.canvas.width, this.canvas.height);
    this.moveOrigin(pen, 0, 0, 0);
    paintGround(pen, mirror);
    this.ground = { tiles, picture: pen.canvas };
    return pen.canvas;
  }

  private stamp(
    picture: HTMLCanvasElement,
    x: number,
    y: number,
    width: number,
    height = width,
    angle = 0,
  ): void {
    this.moveOrigin(this.pen, x, y, angle);
    this.pen.drawImage(picture, -width / 2, -height / 2, width, height);
  }

  /** And makes the pen's unit a tile. */
  private moveOrigin(pen: Pen, x: number, y: number, angle: number): void {
    const { camera } = this.diorama.world;
    const scale = (camera.pixelsPerTile * this.canvas.width) / camera.viewport.width;
    const [cos, sin] = [scale * Math.cos(angle), scale * Math.sin(angle)];
    pen.setTransform(cos, sin, -sin, cos, (x - camera.left) * scale, (y - camera.top) * scale);
  }
}
