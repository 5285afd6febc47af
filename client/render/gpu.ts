// The only file that touches Phaser's renderer, most of which is not public API.
import Phaser from 'phaser';
import type { Size } from '../../shared/geometry.ts';
import { bundleQuads, VERTICES_PER_QUAD } from './quad-bundle.ts';

type Renderer = Phaser.Renderer.WebGL.WebGLRenderer;
type DrawingContext = Phaser.Renderer.WebGL.DrawingContext;
type BufferLayout = Phaser.Renderer.WebGL.Wrappers.WebGLVertexBufferLayoutWrapper;
export type Texture = Phaser.Renderer.WebGL.Wrappers.WebGLTextureWrapper;
export type Uniforms = Record<string, number | number[] | Float32Array>;

/** Colours are premultiplied. `light` brightens what is already there, so it leaves space dark. */
export type Blend = 'normal' | 'add' | 'light';

export interface QuadShader {
  /** It can read `vec2 aCorner`, from -1 to 1, and the attributes. */
  vertex: string;
  fragment: string;
  /** The names of the `vec4`s that each quad has, in order. A quad of zeroes must draw nothing. */
  attributes: string[];
  /** By sampler name. */
  textures?: Record<string, Texture>;
  blend?: Blend;
}

export class Gpu {
  /** In the frame so far. */
  drawCalls = 0;
  readonly renderer: Renderer;
  readonly blendModes: Record<Blend, number>;
  /** That of the layer being drawn. */
  context!: DrawingContext;

  /** Every shader begins with `preamble`, and is given `uniforms`. */
  constructor(
    private readonly scene: Phaser.Scene,
    readonly preamble: string,
    readonly uniforms: Uniforms,
  ) {
    const renderer = (this.renderer = scene.renderer as Renderer);
    const { gl } = renderer;
    const light = renderer.blendModes.length;
    renderer.addBlendMode([gl.DST_COLOR, gl.ONE], gl.FUNC_ADD);
    this.blendModes = { normal: Phaser.BlendModes.NORMAL, add: Phaser.BlendModes.ADD, light };
  }

  /** Puts a game object in the scene that calls `draw` when its turn comes. */
  addLayer(depth: number, draw: () => void): void {
    const layer = Object.assign(new Phaser.GameObjects.GameObject(this.scene, 'Layer'), {
      _depth: depth,
      blendMode: Phaser.BlendModes.NORMAL,
    });
    layer.addRenderStep((_renderer, _layer, context) => {
      this.context = context;
      this.renderer.renderNodes.startStandAloneRender();
      draw();
    }, 0);
    this.scene.children.add(layer);
  }

  /** Mipmapped and repeating, so its sides must be powers of two. */
  picture(source: HTMLCanvasElement): Texture {
    const { gl } = this.renderer;
    return this.texture(source, source, gl.LINEAR_MIPMAP_NEAREST, gl.LINEAR, gl.REPEAT);
  }

  /** Four bytes a cell. `pattern` is like `picture`. Phaser keeps `bytes`, to restore a lost context from. */
  cells(bytes: Uint8Array, size: Size, sampling: 'smooth' | 'exact' | 'pattern'): Texture {
    const { gl } = this.renderer;
    if (sampling === 'pattern')
      return this.texture(bytes, size, gl.LINEAR_MIPMAP_NEAREST, gl.LINEAR, gl.REPEAT);
    const filter = sampling === 'smooth' ? gl.LINEAR : gl.NEAREST;
    return this.texture(bytes, size, filter, filter, gl.CLAMP_TO_EDGE);
  }

  /** Sends rows of a texture made by `cells`, after its bytes have changed. */
  uploadRows(texture: Texture, top: number, bottom: number): void {
    const { gl, glTextureUnits, glWrapper } = this.renderer;
    const { width } = texture;
    const rows = (texture.pixels as Uint8Array).subarray(4 * width * top, 4 * width * bottom);
    glTextureUnits.bind(texture, 0);
    glWrapper.updateTexturing({ texturing: { flipY: false, premultiplyAlpha: false } });
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, top, width, bottom - top, gl.RGBA, gl.UNSIGNED_BYTE, rows);
  }

  private texture(source: object, { width, height }: Size, min: number, mag: number, wrap: number): Texture {
    const { renderer } = this;
    const premultiply = source instanceof HTMLCanvasElement;
    // prettier-ignore
    return renderer.createTexture2D(0, min, mag, wrap, wrap, renderer.gl.RGBA, source, width, height, premultiply, false, false);
  }
}

/** Any number of quads in one instanced call. */
export class QuadBatch {
  /** Set them before `draw`. */
  readonly uniforms: Uniforms = {};
  private readonly programs: Phaser.Renderer.WebGL.ProgramManager;
  private readonly instances: BufferLayout;
  private readonly textures: Texture[];
  private readonly blendMode: number;
  private readonly quadFloats: number;
  private readonly quadsPerInstance: number;
  private instanceCount = 0;

  constructor(
    private readonly gpu: Gpu,
    name: string,
    { vertex, fragment, attributes, textures = {}, blend = 'normal' }: QuadShader,
  ) {
    const { renderer, preamble } = gpu;
    const bundle = bundleQuads(vertex, attributes, renderer.gl.getParameter(renderer.gl.MAX_VERTEX_ATTRIBS));
    this.quadFloats = 4 * attributes.length;
    this.quadsPerInstance = bundle.quads;
    const corners = this.bufferOf(['aVertex'], bundle.vertices.length / 4, 0);
    corners.buffer.viewF32!.set(bundle.vertices);
    corners.buffer.update();
    this.instances = this.bufferOf(bundle.attributes, 1, 1);
    this.programs = new Phaser.Renderer.WebGL.ProgramManager(renderer, [corners, this.instances] as never);
    this.programs.setBaseShader(name, preamble + bundle.source, preamble + fragment);
    this.textures = Object.values(textures);
    Object.keys(textures).forEach((sampler, unit) => (this.uniforms[sampler] = unit));
    this.blendMode = gpu.blendModes[blend];
  }

  /** The quads' floats, with room for at least `count`. Growing keeps them. */
  reserve(count: number): Float32Array {
    const { buffer, layout } = this.instances;
    const floats = buffer.viewF32!;
    if (floats.length >= count * this.quadFloats) return floats;
    buffer.resize(2 * Math.ceil(count / this.quadsPerInstance) * layout.stride!);
    buffer.viewF32!.set(floats);
    return buffer.viewF32!;
  }

  upload(count: number): void {
    const { buffer, layout } = this.instances;
    this.instanceCount = Math.ceil(count / this.quadsPerInstance);
    const bytes = this.instanceCount * layout.stride!;
    buffer.viewF32!.fill(0, count * this.quadFloats, bytes / Float32Array.BYTES_PER_ELEMENT);
    if (count > 0) buffer.update(bytes);
  }

  draw(): void {
    if (this.instanceCount === 0) return;
    const { renderer, context, uniforms } = this.gpu;
    const { program, vao } = this.programs.getCurrentProgramSuite() as ProgramSuite;
    for (const name in uniforms) program.setUniform(name, uniforms[name]);
    for (const name in this.uniforms) program.setUniform(name, this.uniforms[name]);
    context.setBlendMode(this.blendMode);
    const vertices = VERTICES_PER_QUAD * this.quadsPerInstance;
    renderer.drawInstancedArrays(
      context,
      this.textures,
      program,
      vao,
      0,
      vertices,
      this.instanceCount,
      renderer.gl.TRIANGLES,
    );
    context.setBlendMode(Phaser.BlendModes.NORMAL);
    this.gpu.drawCalls++;
  }

  private bufferOf(attributes: string[], count: number, instanceDivisor: number): BufferLayout {
    const layout = attributes.map((name) => ({ name, size: 4, type: 'FLOAT' }));
    const description = { usage: 'DYNAMIC_DRAW', count, instanceDivisor, layout };
    // Phaser's declarations give this constructor an argument that it does not take.
    const Layout = Phaser.Renderer.WebGL.Wrappers.WebGLVertexBufferLayoutWrapper;
    return Reflect.construct(Layout, [this.gpu.renderer, description]) as BufferLayout;
  }
}

interface ProgramSuite {
  program: Phaser.Renderer.WebGL.Wrappers.WebGLProgramWrapper;
  vao: Phaser.Renderer.WebGL.Wrappers.WebGLVAOWrapper;
}
