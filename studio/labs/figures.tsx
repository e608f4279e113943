interface FiguresProps {
  label: string;
  /** The first is that of the rows' names. */
  headings: readonly string[];
  rows: readonly { name: string; color?: string; cells: readonly string[] }[];
}

/** A table of results, whose swatches are also the key to the curves. */
export function Figures({ label, headings, rows }: FiguresProps) {
  return (
    <table class="lab-figures number" aria-label={label}>
      <thead>
        <tr>
          {headings.map((heading) => (
            <th scope="col">{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ name, color, cells }) => (
          <tr>
            <th scope="row">
              {color && <i style={{ background: color }} />}
              {name}
            </th>
            {cells.map((cell) => (
              <td>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
