// WebGL in software pays for an instance about as much as for a draw call. So each instance carries as many quads
// as its attributes can hold, and a few lines before the shader pick out the quad that a vertex belongs to.

// prettier-ignore
const CORNERS = [[-1, -1], [1, -1], [-1, 1], [-1, 1], [1, -1], [1, 1]];
export const VERTICES_PER_QUAD = CORNERS.length;
const MOST_QUADS = 8;

export interface QuadBundle {
  quads: number;
  /** For `aVertex`: a corner, the number of its quad, and nothing. */
  vertices: number[];
  /** Those of each quad in turn. */
  attributes: string[];
  source: string;
}

/** Wraps a vertex shader that was written for one quad. */
export function bundleQuads(vertex: string, attributes: string[], mostAttributes: number): QuadBundle {
  const count = Math.min(MOST_QUADS, Math.floor((mostAttributes - 1) / attributes.length));
  const quads = Array.from({ length: count }, (_, quad) => quad);
  const bundled = quads.flatMap((quad) => attributes.map((name) => name + quad));
  const pick = (name: string): string =>
    quads.reduce((others, quad) => `aVertex.z == ${quad}.0 ? ${name}${quad} : ${others}`, 'vec4(0.0)');
  return {
    quads: count,
    vertices: quads.flatMap((quad) => CORNERS.flatMap(([x, y]) => [x, y, quad, 0])),
    attributes: bundled,
    source: /* glsl */ `
      attribute vec4 aVertex, ${bundled.join(', ')};
      vec2 aCorner;
      vec4 ${attributes.join(', ')};
      ${vertex.replace('void main()', 'void placeCorner()')}
      void main() {
        aCorner = aVertex.xy;
        ${attributes.map((name) => `${name} = ${pick(name)};`).join('\n')}
        placeCorner();
      }
    `,
  };
}
