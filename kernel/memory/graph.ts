import { List, NONE } from "./list";

class Neighbors {
  previous: i32;
  next: i32;
}

/** For each body, the links that meet at it. Link `i` has the two ends `2i` and `2i + 1`. */
export class Graph {
  heads: List<i32>;
  ends: List<Neighbors>;

  first(body: i32): i32 {
    return this.heads.at(body);
  }
  next(end: i32): i32 {
    return this.ends.at(end).next;
  }
  addBody(body: i32): void {
    if (body == this.heads.length) this.heads.push(NONE);
  }
  link(link: i32, a: i32, b: i32): void {
    this.ends.resize(max(this.ends.length, 2 * link + 2));
    attach(this, 2 * link, a);
    attach(this, 2 * link + 1, b);
  }
  unlink(link: i32, a: i32, b: i32): void {
    detach(this, 2 * link, a);
    detach(this, 2 * link + 1, b);
  }
  /** Points everything at the links' new numbers, which are NONE for unused ones. Moves nothing. */
  redirect(newLinks: List<i32>): void {
    for (let body = 0; body < this.heads.length; body++) {
      this.heads.put(body, renumbered(this.first(body), newLinks));
    }
    for (let end = 0; end < this.ends.length; end++) {
      if (newLinks.at(end >> 1) == NONE) continue;
      this.ends.at(end).previous = renumbered(this.ends.at(end).previous, newLinks);
      this.ends.at(end).next = renumbered(this.next(end), newLinks);
    }
  }
}

function renumbered(end: i32, newLinks: List<i32>): i32 {
  return end == NONE ? NONE : 2 * newLinks.at(end >> 1) + (end & 1);
}

function attach(graph: Graph, end: i32, body: i32): void {
  const head = graph.first(body);
  graph.ends.at(end).previous = NONE;
  graph.ends.at(end).next = head;
  if (head != NONE) graph.ends.at(head).previous = end;
  graph.heads.put(body, end);
}

function detach(graph: Graph, end: i32, body: i32): void {
  const previous = graph.ends.at(end).previous;
  const next = graph.next(end);
  if (next != NONE) graph.ends.at(next).previous = previous;
  if (previous != NONE) graph.ends.at(previous).next = next;
  else graph.heads.put(body, next);
}
