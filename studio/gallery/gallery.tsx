import "./gallery.css";
import { Shapes } from "lucide-preact";
import { EXAMPLES } from "./examples.ts";

export function Gallery() {
  return (
    <div class="gallery">
      <h1>Motion that has weight</h1>
      <p class="muted">
        Open an example to play it, throw its bodies and change its numbers. Or drop a scene, or a
        BVH, GLB or FBX character, anywhere on this page.
      </p>
      <ul>
        {EXAMPLES.map(({ name, title, blurb, picture }) => (
          <li key={name}>
            <a href={`#/example/${name}`} title={blurb}>
              <div class="picture">
                {picture ? (
                  <img src={picture} alt="" loading="lazy" />
                ) : (
                  <Shapes size={48} aria-hidden />
                )}
              </div>
              <h2>{title}</h2>
              <p class="muted">{blurb}</p>
            </a>
          </li>
        ))}
      </ul>
    </div>
  );
}
