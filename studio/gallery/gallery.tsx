export function Gallery() {
  return <h1 class="panel">Gallery</h1>;
}
