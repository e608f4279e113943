import "./controls.css";

interface SelectProps<Value> {
  label: string;
  value: Value;
  options: readonly { value: Value; label: string }[];
  onChange: (value: Value) => void;
  /** Leaves the label to the tooltip and to screen readers. */
  bare?: boolean;
}

export function Select<Value>({ label, value, options, onChange, bare }: SelectProps<Value>) {
  return (
    <label class="field" title={label}>
      {!bare && <span>{label}</span>}
      <select
        aria-label={label}
        onChange={({ currentTarget }) => onChange(options[currentTarget.selectedIndex].value)}
      >
        {options.map((option) => (
          <option key={option.label} selected={option.value === value}>
            {option.label}
          </option>
        ))}
      </select>
    </label>
  );
}
