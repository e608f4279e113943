/**
 * SVG path data, with x in samples and y from 0 at `high` to 100 at `low`. Of the samples in each of
 * `columns` it keeps the lowest and the highest, so a long scene is cheap and loses no peak.
 */
export function outlineOf(
  values: Float64Array,
  [low, high]: [number, number],
  columns = 1000,
): string {
  const stride = Math.ceil(values.length / columns);
  let [data, command] = ["", "M"];
  for (let start = 0; start < values.length; start += stride) {
    let [least, most] = [-1, -1];
    for (let i = start; i < Math.min(start + stride, values.length); i++) {
      if (Number.isNaN(values[i])) continue;
      if (least < 0 || values[i] < values[least]) least = i;
      if (most < 0 || values[i] > values[most]) most = i;
    }
    if (least < 0) {
      command = "M";
      continue;
    }
    for (const i of new Set([Math.min(least, most), Math.max(least, most)])) {
      data += `${command}${i} ${((100 * (high - values[i])) / (high - low)).toFixed(2)}`;
      command = "L";
    }
  }
  return data;
}
