import {
  CustomBlending,
  OneFactor,
  Mesh,
  MeshLambertMaterial,
  PlaneGeometry,
  Vector3,
} from "three";

/** Lines a cell and ten cells apart, on a floor that fades into the sky. */
const GRID = /* glsl */ `
  vec2 cells = vFloor / grid.z;
  vec2 fine = abs(fract(cells - 0.5) - 0.5) / fwidth(cells);
  vec2 coarse = abs(fract(cells / 10.0 - 0.5) - 0.5) / fwidth(cells / 10.0);
  float isResolved = 1.0 - smoothstep(0.03, 0.2, length(fwidth(cells)));
  diffuseColor.rgb *= 1.0 - 0.16 * isResolved * max(1.0 - min(fine.x, fine.y), 0.0)
    - 0.22 * max(1.0 - min(coarse.x, coarse.y), 0.0);
  diffuseColor.a *= 1.0 - smoothstep(0.12, 0.5, distance(vFloor, grid.xy) / reach);`;

/** An endless floor, whose grid is the power of ten of metres that suits the view. */
export class Ground extends Mesh<PlaneGeometry, MeshLambertMaterial> {
  /** The middle's x and z, and the size of a cell. */
  readonly #grid = { value: new Vector3() };
  readonly #reach = { value: 1 };

  constructor() {
    super(
      new PlaneGeometry(1, 1, 8, 8).rotateX(-Math.PI / 2),
      // Drawn first and with no depth, so that it hides nothing that lies on it or falls through it.
      new MeshLambertMaterial({
        color: "#c0c6cf",
        depthWrite: false,
        blending: CustomBlending,
        blendSrcAlpha: OneFactor,
      }),
    );
    this.receiveShadow = true;
    this.renderOrder = -1;
    this.material.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, { grid: this.#grid, reach: this.#reach });
      shader.vertexShader = `varying vec2 vFloor;\n${shader.vertexShader}`.replace(
        "#include <begin_vertex>",
        "$&\nvFloor = (modelMatrix * vec4(position, 1.0)).xz;",
      );
      shader.fragmentShader =
        `varying vec2 vFloor;\nuniform vec3 grid;\nuniform float reach;\n${shader.fragmentShader}`.replace(
          "#include <color_fragment>",
          `$&${GRID}`,
        );
    };
  }

  /** Lays it out around the point that a camera looks at from that distance. */
  spread({ x, z }: Vector3, distance: number): void {
    this.#grid.value.set(x, z, 10 ** Math.round(Math.log10(distance / 16)));
    this.#reach.value = 6 * distance;
    this.position.set(x, this.position.y, z);
    this.scale.setScalar(this.#reach.value);
  }

  dispose(): void {
    this.geometry.dispose();
    this.material.dispose();
  }
}
