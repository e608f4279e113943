// A symmetric matrix of 6 × 6 blocks, one row of blocks a body, and its Cholesky factor. The
// bodies are eliminated least-connected first, so a chain or a tree costs time in proportion to
// its length. It works in doubles: its entries span the ratio of the masses times 10⁵.
import { List, NONE } from "../memory/list";

export const SIX = 6;
/** Products of blocks in one factorisation. Past this, the iterative solver takes the step. */
const MAX_WORK = 100000;

export class Six {
  values: Inline<f64, typeof SIX>;

  at(i: i32): f64 {
    return this.values.at(i);
  }
  put(i: i32, value: f64): void {
    this.values.put(i, value);
  }
  dot(other: Six): f64 {
    const first = this.at(0) * other.at(0) + this.at(1) * other.at(1) + this.at(2) * other.at(2);
    return first + (this.at(3) * other.at(3) + this.at(4) * other.at(4) + this.at(5) * other.at(5));
  }
  addScaled(other: Six, scale: f64): void {
    for (let i = 0; i < SIX; i++) this.put(i, this.at(i) + scale * other.at(i));
  }
}

export class MatrixBlock {
  rows: Inline<Six, typeof SIX>;
}

class Neighbor {
  constructor(
    public node: i32,
    public next: i32,
  ) {}
}

class MatrixNode {
  firstNeighbor: i32;
  degree: i32;
  /** When it is eliminated, or NONE until then. */
  rank: i32;
  /** Its diagonal block. Those of the `degree` later nodes that it touches follow. */
  firstBlock: i32;
  /** For marking, and for finding its block in the column being updated. */
  mark: i32;
}

export class SparseMatrix {
  nodes: List<MatrixNode>;
  neighbors: List<Neighbor>;
  order: List<i32>;
  /** The node that each block's row stands for. */
  blockNodes: List<i32>;
  blocks: List<MatrixBlock>;
}

export function beginPattern(matrix: SparseMatrix, size: i32): void {
  matrix.nodes.reset(size);
  for (let i = 0; i < size; i++) {
    const node = matrix.nodes.at(i);
    node.firstNeighbor = NONE;
    node.degree = 0;
    node.rank = NONE;
    node.mark = NONE;
  }
  matrix.neighbors.length = 0;
}

export function connect(matrix: SparseMatrix, a: i32, b: i32): void {
  const shorter = matrix.nodes.at(a).degree > matrix.nodes.at(b).degree ? b : a;
  for (let i = matrix.nodes.at(shorter).firstNeighbor; i != NONE; i = matrix.neighbors.at(i).next) {
    if (matrix.neighbors.at(i).node == a + b - shorter) return;
  }
  addNeighbor(matrix, a, b);
  addNeighbor(matrix, b, a);
}

function addNeighbor(matrix: SparseMatrix, owner: i32, other: i32): void {
  const node = matrix.nodes.at(owner);
  node.firstNeighbor = matrix.neighbors.push(new Neighbor(other, node.firstNeighbor));
  node.degree++;
}

/** Chooses the order and lays out the factor. False if that would take too long to fill. */
export function finishPattern(matrix: SparseMatrix): bool {
  matrix.order.length = 0;
  matrix.blockNodes.length = 0;
  let work = 0;
  for (let most = 1; matrix.order.length < matrix.nodes.length;) {
    let least = i32.MAX_VALUE;
    for (let i = 0; i < matrix.nodes.length; i++) {
      const node = matrix.nodes.at(i);
      if (node.rank != NONE) continue;
      least = min(least, node.degree);
      if (node.degree > most) continue;
      work += (node.degree * node.degree) >> 1;
      if (work > MAX_WORK) return false;
      eliminate(matrix, i);
    }
    most = max(least, 2);
  }
  matrix.blocks.reset(matrix.blockNodes.length);
  return true;
}

/** Its neighbours become its column, and neighbours of each other. */
function eliminate(matrix: SparseMatrix, index: i32): void {
  const node = matrix.nodes.at(index);
  node.rank = matrix.order.push(index);
  node.firstBlock = matrix.blockNodes.push(index);
  for (let i = node.firstNeighbor; i != NONE; i = matrix.neighbors.at(i).next) {
    const other = matrix.neighbors.at(i).node;
    if (matrix.nodes.at(other).rank != NONE) continue;
    matrix.blockNodes.push(other);
    matrix.nodes.at(other).degree--;
  }
  for (let i = 1; i <= node.degree; i++) {
    for (let j = 1; j < i; j++) {
      connect(
        matrix,
        matrix.blockNodes.at(node.firstBlock + i),
        matrix.blockNodes.at(node.firstBlock + j),
      );
    }
  }
}

/** The block in the column of `column`, which is eliminated no later than `row`. */
export function blockAt(matrix: SparseMatrix, row: i32, column: i32): MatrixBlock {
  let index = matrix.nodes.at(column).firstBlock;
  while (matrix.blockNodes.at(index) != row) index++;
  return matrix.blocks.at(index);
}

export function setIdentity(matrix: SparseMatrix): void {
  matrix.blocks.fillBytes(0);
  for (let i = 0; i < matrix.nodes.length; i++) {
    const block = matrix.blocks.at(matrix.nodes.at(i).firstBlock);
    for (let k = 0; k < SIX; k++) block.rows.at(k).put(k, 1);
  }
}

/** In place. The diagonal of the factor is kept inverted. */
export function factorizeMatrix(matrix: SparseMatrix): void {
  for (let rank = 0; rank < matrix.order.length; rank++) {
    const node = matrix.nodes.at(matrix.order.at(rank));
    const diagonal = matrix.blocks.at(node.firstBlock);
    for (let i = 0; i < SIX; i++) {
      const row = diagonal.rows.at(i);
      solveLower(diagonal, row, i);
      let pivot = row.at(i);
      for (let k = 0; k < i; k++) pivot -= row.at(k) * row.at(k);
      // The matrix is the identity plus squares, so no pivot is under 1 but for rounding.
      row.put(i, 1 / sqrt(pivot > 1 ? pivot : 1));
    }
    const last = node.firstBlock + node.degree;
    for (let b = node.firstBlock + 1; b <= last; b++) {
      for (let i = 0; i < SIX; i++) solveLower(diagonal, matrix.blocks.at(b).rows.at(i), SIX);
    }
    for (let b = node.firstBlock + 1; b <= last; b++)
      updateColumn(matrix, b, node.firstBlock + 1, last);
  }
}

function updateColumn(matrix: SparseMatrix, own: i32, first: i32, last: i32): void {
  const column = matrix.nodes.at(matrix.blockNodes.at(own));
  for (let b = column.firstBlock; b <= column.firstBlock + column.degree; b++) {
    matrix.nodes.at(matrix.blockNodes.at(b)).mark = b;
  }
  const right = matrix.blocks.at(own);
  for (let b = first; b <= last; b++) {
    const row = matrix.nodes.at(matrix.blockNodes.at(b));
    if (column.rank > row.rank) continue;
    const target = matrix.blocks.at(row.mark);
    for (let i = 0; i < SIX; i++) {
      const left = matrix.blocks.at(b).rows.at(i);
      const result = target.rows.at(i);
      for (let j = 0; j < SIX; j++) result.put(j, result.at(j) - left.dot(right.rows.at(j)));
    }
  }
}

/** Forward substitution through the first `count` rows of a diagonal block. */
function solveLower(diagonal: MatrixBlock, vector: Six, count: i32): void {
  for (let i = 0; i < count; i++) {
    const row = diagonal.rows.at(i);
    let value = vector.at(i);
    for (let k = 0; k < i; k++) value -= row.at(k) * vector.at(k);
    vector.put(i, value * row.at(i));
  }
}

/** Replaces the right-hand side, one `Six` a node, by the solution. */
export function solveFactorized(matrix: SparseMatrix, vectors: List<Six>): void {
  for (let rank = 0; rank < matrix.order.length; rank++) {
    const node = matrix.nodes.at(matrix.order.at(rank));
    const own = vectors.at(matrix.order.at(rank));
    solveLower(matrix.blocks.at(node.firstBlock), own, SIX);
    for (let b = node.firstBlock + 1; b <= node.firstBlock + node.degree; b++) {
      const other = vectors.at(matrix.blockNodes.at(b));
      for (let i = 0; i < SIX; i++)
        other.put(i, other.at(i) - matrix.blocks.at(b).rows.at(i).dot(own));
    }
  }
  for (let rank = matrix.order.length - 1; rank >= 0; rank--) {
    const node = matrix.nodes.at(matrix.order.at(rank));
    const own = vectors.at(matrix.order.at(rank));
    for (let b = node.firstBlock + 1; b <= node.firstBlock + node.degree; b++) {
      const other = vectors.at(matrix.blockNodes.at(b));
      for (let i = 0; i < SIX; i++) own.addScaled(matrix.blocks.at(b).rows.at(i), -other.at(i));
    }
    const diagonal = matrix.blocks.at(node.firstBlock);
    for (let i = SIX - 1; i >= 0; i--) {
      let value = own.at(i);
      for (let k = i + 1; k < SIX; k++) value -= diagonal.rows.at(k).at(i) * own.at(k);
      own.put(i, value * diagonal.rows.at(i).at(i));
    }
  }
}
