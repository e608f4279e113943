import { Select } from "../ui/select.tsx";

const RATES = [12, 24, 25, 30, 60].map((value) => ({ value, label: `${value} a second` }));

export function FrameRate({ value, onInput }: { value: number; onInput: (fps: number) => void }) {
  return <Select label="Frames" value={value} options={RATES} onChange={onInput} />;
}
