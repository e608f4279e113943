import "./controls.css";
import { useId } from "preact/hooks";

interface SliderProps {
  label: string;
  value: number;
  min: number;
  max: number;
  step?: number;
  unit?: string;
  /** A tooltip. */
  help?: string;
  disabled?: boolean;
  /** Called as the thumb moves, and with a typed number, which may be outside the range. */
  onInput: (value: number) => void;
}

export function Slider({
  label,
  value,
  min,
  max,
  step,
  unit,
  help,
  disabled,
  onInput,
}: SliderProps) {
  const id = useId();
  const shown = Number(value.toPrecision(4));
  return (
    <div class="slider" title={help}>
      <label for={id}>{label}</label>
      <input
        id={id}
        type="range"
        min={min}
        max={max}
        step={step ?? 10 ** Math.floor(Math.log10((max - min) / 100))}
        value={value}
        aria-valuetext={unit && `${shown} ${unit}`}
        disabled={disabled}
        onInput={({ currentTarget }) => onInput(currentTarget.valueAsNumber)}
      />
      <input
        type="number"
        class="number"
        step="any"
        aria-label={`${label}, typed`}
        value={shown}
        disabled={disabled}
        onChange={({ currentTarget }) => {
          if (Number.isFinite(currentTarget.valueAsNumber)) onInput(currentTarget.valueAsNumber);
          else currentTarget.valueAsNumber = shown;
        }}
      />
      <span>{unit}</span>
    </div>
  );
}
